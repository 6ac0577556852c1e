"""The forum, private messages, profiles, watching games, moderation and a club's settings."""
