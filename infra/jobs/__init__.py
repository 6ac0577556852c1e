"""Running background work."""
