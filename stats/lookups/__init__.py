"""Find a player or a button by its typed name."""
