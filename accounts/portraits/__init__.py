"""Portraits of players and of fixed characters."""
