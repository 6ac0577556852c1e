"""A whole game as a file, and the check of its rolls against its seed."""
