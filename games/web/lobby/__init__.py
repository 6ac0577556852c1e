"""Getting a game together: challenges, open games, their seats, and rematches."""
