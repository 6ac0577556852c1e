"""Time limits on moves: deadlines, what happens past them, vacation and outages."""
