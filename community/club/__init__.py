"""A club's settings and pages, and the staff's announcement."""
