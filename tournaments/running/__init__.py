"""Taking a tournament from its start to its end.

But for the sweep, each function is given a locked tournament, and its caller saves the change.
A running tournament is always left with a pending match, by which the sweep finds it again.
"""
