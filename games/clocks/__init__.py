"""Time limits on moves: deadlines, what happens past them, and vacation."""
