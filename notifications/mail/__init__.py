"""Composing mail from notices. `outbox` decides when it goes, and to whom."""

from notifications.mail.composer import compose
from notifications.mail.game_summary import prefetch_for_mail

__all__ = ["compose", "prefetch_for_mail"]
