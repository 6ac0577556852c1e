"""Buttons, games, seats and the move log, and the pages on which they are chosen and played."""
