"""The app's tables. Import each model from its own module."""

from community.models import forum, moderation, private_messages, profiles

__all__ = ["forum", "moderation", "private_messages", "profiles"]
