"""The chat panel of a game, and its view."""
