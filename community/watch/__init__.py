"""Public games in progress."""
