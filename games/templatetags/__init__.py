"""Template tags and filters for the games app's pages."""
