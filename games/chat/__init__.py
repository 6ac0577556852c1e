"""Chat within a game. It never changes the game, so it never makes a move stale."""
