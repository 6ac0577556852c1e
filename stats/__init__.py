"""Win rates."""
