"""The kinds of attack that all dice or several skills share, and the search for sums."""
