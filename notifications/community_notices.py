"""Notices of replies, mentions, private messages and moderation.

Each has a `url`, where it leads, and a `topic`: the address of its thread, conversation or queue.
Call these functions in the transaction of the change that causes them.
"""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.text import Truncator

from accounts.models import Player
from accounts.safety.block_queries import blocked_either_way
from notifications.models import Notice

Kind = Notice.Kind

MAX_EXCERPT_LENGTH = 500
_KINDS_FROM_PLAYERS = (Kind.REPLY, Kind.MENTION, Kind.MESSAGE)


def post(
    kind: Notice.Kind,
    players: Iterable[Player],
    headline: str,
    detail: str,
    url: str,
    *,
    topic: str = "",
    author: Player | None = None,
) -> None:
    """Create and queue a notice for each player who should have it.

    `topic` is `url` unless given. `author` is the player whose name or words the notice holds, and
    it is deleted with their account. `detail` is plain text, for the mail.

    A MODERATION notice goes to every account that is not deleted, even a suspended one. Any other
    goes only to active players with no unread notice of this kind and topic. A reply, mention or
    message skips its author and anyone blocked either way, and its `detail` is cut to an excerpt.
    """
    topic = topic or url
    skipped: set[int] = set()
    if kind != Kind.MODERATION:
        unread = Notice.objects.filter(topic=topic, kind=kind, read_at=None)
        skipped.update(unread.values_list("player", flat=True))
    if kind in _KINDS_FROM_PLAYERS:
        detail = Truncator(detail).chars(MAX_EXCERPT_LENGTH)
        if author:
            skipped.update([author.pk], blocked_either_way(author).values_list("pk", flat=True))
    words = {"headline": headline, "detail": detail}
    notices = [
        Notice(kind=kind, player=player, url=url, topic=topic, author=author, **words)
        for player in dict.fromkeys(players)
        if player.pk not in skipped and _can_receive(player, kind)
    ]
    for notice in notices:
        notice.queue()
    Notice.objects.bulk_create(notices)


def mark_read(player: Player | None, topic: str, *, urls: Iterable[str] | None = None) -> None:
    """Mark the player's notices of this topic as read, which stops their mail and push.

    With no player, mark everybody's. With `urls`, mark only those that lead to one of them.
    """
    unread = Notice.objects.filter(topic=topic, read_at=None)
    if player:
        unread = unread.filter(player=player)
    if urls is not None:
        unread = unread.filter(url__in=list(urls))
    if unread.exists():  # most pages have none, and on SQLite an update waits for other writers
        unread.update(read_at=timezone.now(), due_at=None, push_at=None)


def erase(topic: str, *, url: str = "", player: Player | None = None) -> None:
    """Delete the notices of a topic: all, or only those that lead to `url` or are `player`'s."""
    notices = Notice.objects.filter(topic=topic)
    if url:
        notices = notices.filter(url=url)
    if player:
        notices = notices.filter(player=player)
    notices.delete()


def erase_by(author: Player, kinds: Iterable[Notice.Kind]) -> None:
    """Delete the notices of these kinds that hold this player's name or words."""
    Notice.objects.filter(author=author, kind__in=list(kinds)).delete()


def erase_from_blocked(player: Player, blocked: Player, **_: object) -> None:
    """Delete the player's notices of what somebody whom they have just blocked wrote."""
    Notice.objects.filter(player=player, author=blocked, kind__in=_KINDS_FROM_PLAYERS).delete()


def _can_receive(player: Player, kind: Notice.Kind) -> bool:
    if player.is_computer or player.is_deleted:
        return False
    return player.is_active or kind == Kind.MODERATION
