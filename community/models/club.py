"""The models of a club's settings."""
