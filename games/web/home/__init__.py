"""A player's games, the open ones, and who is about."""
