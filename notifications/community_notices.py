"""Notices of replies, mentions, private messages and moderation."""

from collections.abc import Iterable

from accounts.models import Player
from notifications.models import Notice


def post(
    kind: Notice.Kind, players: Iterable[Player], headline: str, detail: str, url: str
) -> None:
    """Create and queue a notice for each active player, in the transaction of its cause."""
    notices = [
        Notice(kind=kind, player=player, headline=headline, detail=detail, url=url)
        for player in players
        if player.is_active
    ]
    for notice in notices:
        notice.queue()
    Notice.objects.bulk_create(notices)
