"""What the mails say. When they go, and to whom, is decided elsewhere."""

from notifications.mail.composer import compose
from notifications.mail.game_summary import prefetch_for_mail

__all__ = ["compose", "prefetch_for_mail"]
