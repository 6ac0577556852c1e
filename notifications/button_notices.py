"""Notices about a player's personal button."""

from accounts.models import Player
from notifications.models import Notice


def post(player: Player, headline: str, detail: str, url: str) -> None:
    """Create and queue a notice, in the transaction of the change that caused it."""
    notice = Notice(
        kind=Notice.Kind.BUTTON, player=player, headline=headline, detail=detail, url=url
    )
    notice.queue()
    notice.save()
