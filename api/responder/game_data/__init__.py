"""The loadGameData call, which returns one game as the caller may see it."""
