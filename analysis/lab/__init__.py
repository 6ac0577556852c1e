"""The match-up lab: the computer plays two recipes against each other."""
