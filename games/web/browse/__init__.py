"""The public catalogue's pages: a search, and a page for each button, set and skill."""
