"""Tuning buttons' recipes until they are balanced. See `__main__`."""
