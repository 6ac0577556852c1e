"""A search of a round between two by the full rules, so that it follows every skill and special."""
