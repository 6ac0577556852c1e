"""What the mails say. When they go, and to whom, is decided elsewhere."""

from notifications.mail.letters import compose
from notifications.mail.story import read_ahead

__all__ = ["compose", "read_ahead"]
