"""Pages for creating a game and filling its seats: challenges, open games and rematches."""
