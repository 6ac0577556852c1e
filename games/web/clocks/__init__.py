"""The vacation page, and the routes that act on a late opponent."""
