"""Pages about players: leaderboards, profiles, and reporting a player."""
