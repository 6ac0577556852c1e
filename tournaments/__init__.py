"""Tournaments: entry, pairing, and running each round automatically."""
