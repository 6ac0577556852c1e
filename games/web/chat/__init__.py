"""The chat's panel and page."""
