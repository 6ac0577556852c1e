"""Run analysis jobs in the background."""
