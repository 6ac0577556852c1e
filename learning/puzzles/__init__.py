"""Puzzles: positions from real play in which one move is clearly the best."""
