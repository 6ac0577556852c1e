"""Running analysis jobs in the background."""
