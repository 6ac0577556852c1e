"""Blocking a player, and reporting one to the staff."""
