"""The app's tables. Import each model from its own module."""

from community.models import club, forum, moderation, private_messages, profiles

__all__ = ["club", "forum", "moderation", "private_messages", "profiles"]
