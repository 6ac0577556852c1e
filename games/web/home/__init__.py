"""The home page and the lobby: a player's games, open games, and who is online."""
