"""The campaign: a series of fights against the computer."""
