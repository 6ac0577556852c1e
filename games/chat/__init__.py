"""Chat at a game's table. It never changes the game, so it never makes a move stale."""
