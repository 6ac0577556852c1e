"""The public catalogue: a search, and a page for each button, set and skill."""
