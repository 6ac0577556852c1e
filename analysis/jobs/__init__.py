"""Thinking that a player has asked for: kept as rows, and done a slice at a time."""
