"""Choosing a button among hundreds."""
