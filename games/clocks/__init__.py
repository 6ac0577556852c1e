"""Time limits on moves: timeouts, vacation, and making up for outages."""
