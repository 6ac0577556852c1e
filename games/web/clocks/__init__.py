"""The vacation page, and the routes for acting on a late opponent."""
