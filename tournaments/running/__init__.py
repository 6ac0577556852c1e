"""Run a tournament from its start to its end.

Except in the sweep, each function is given a locked tournament, and its caller saves the change. A
running tournament is always left with a pending match, by which the sweep finds it again.
"""
