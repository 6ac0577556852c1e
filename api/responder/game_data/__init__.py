"""loadGameData: one game, as the caller may know it."""
