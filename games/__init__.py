"""Buttons, games, seats and the move log; the lobby, the table and their live updates."""
