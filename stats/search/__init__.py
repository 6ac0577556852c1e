"""The search of finished games."""
