"""Fitting the strength of each button."""
