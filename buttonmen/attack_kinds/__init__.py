"""The kinds of attack that every die, or several skills, share."""
