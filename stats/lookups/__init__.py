"""Finding a player or a button by name."""
