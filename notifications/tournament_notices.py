"""News of a tournament that is about no one game. Like every notice, it is saved with its cause."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from notifications.models import Notice


class TournamentNews(NamedTuple):
    player: Player
    headline: str
    detail: str


def post(url: str, bulletins: Iterable[TournamentNews]) -> None:
    notices = [
        Notice(kind=Notice.Kind.TOURNAMENT, url=url, **bulletin._asdict())
        for bulletin in bulletins
        if bulletin.player.is_active
    ]
    for notice in notices:
        notice.queue()
    Notice.objects.bulk_create(notices)


def retract(url: str, players: Iterable[int]) -> None:
    """What has yet to go to these players is no longer true. It stays in their inboxes."""
    _notices_about(url).filter(player__in=players).update(due_at=None, push_at=None)


def erase(url: str, mentioning: str) -> None:
    _notices_about(url).filter(headline__icontains=mentioning).delete()


def _notices_about(url: str) -> QuerySet[Notice]:
    return Notice.objects.filter(kind=Notice.Kind.TOURNAMENT, url=url)
