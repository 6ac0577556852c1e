"""A game move by move, its record as a file, and the check of its dice."""
