"""What the mails say. When they go, and to whom, is decided elsewhere."""

from notifications.mail.letters import compose

__all__ = ["compose"]
