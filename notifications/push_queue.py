"""Finding the notices that are due for Web Push, and sending them.

Each is tried only once, since mail is the reliable channel.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from notifications import delivery_times, web_push
from notifications.models import Delivery, Notice

CLAIM_BATCH_SIZE = 50
SKIP_BATCH_SIZE = 500

# In one push about one game, a notice of the key's kind replaces those of the listed kinds.
_SUPERSEDES: dict[str, list[str]] = {
    Notice.Kind.TURN: [Notice.Kind.START],
    Notice.Kind.TOURNAMENT: [Notice.Kind.TURN],
    Notice.Kind.DEADLINE: [Notice.Kind.START, Notice.Kind.TURN, Notice.Kind.MOVED],
}


def push_due(must_stop: Callable[[], bool] = lambda: False) -> None:
    """Push the due notices, until none is left or `must_stop` returns True."""
    while not must_stop() and _is_any_due():
        if not _skip_some_without_devices():
            for player, notices in _claim_batch().items():
                web_push.send(player, notices)


def _is_any_due() -> bool:
    """Return True if a notice is due for push.

    The query is ordered, since after a backlog PostgreSQL would read every notice for `exists`.
    """
    due = Notice.objects.filter(push_at__lte=timezone.now()).order_by("push_at")
    return due.values("push_at").first() is not None


@transaction.atomic
def _skip_some_without_devices() -> bool:
    """Cancel the push of some notices whose players have no device. Return True if any were.

    Most players have none, so this avoids loading their games.
    """
    due = Notice.objects.filter(push_at__lte=timezone.now(), player__devices=None)
    return bool(due.order_by("push_at").claim(SKIP_BATCH_SIZE).update(push_at=None))


@transaction.atomic
def _claim_batch() -> dict[Player, list[Notice]]:
    """Return some notices to push now, by player. No other worker will get them."""
    now = timezone.now()
    due = Notice.objects.filter(push_at__lte=now)
    players = set(due.order_by("push_at").values_list("player", flat=True)[:CLAIM_BATCH_SIZE])
    theirs = due.filter(player__in=players).select_for_update(of=["self"])
    notices = list(theirs.order_by("pk").with_games())
    ready = defaultdict(list)
    for notice in notices:
        notice.push_at = None
        if not _is_wanted(notice):
            continue
        if (later := delivery_times.earliest_send_time(notice, now)) > now:
            notice.push_at = later
        else:
            ready[notice.player].append(notice)
    Notice.objects.bulk_update(notices, ["push_at"])
    return {player: _without_superseded(batch) for player, batch in ready.items()}


def _is_wanted(notice: Notice) -> bool:
    """Return True if the notice still applies, and its active player has not turned it off."""
    is_off = delivery_times.delivery(notice) == Delivery.OFF
    return notice.player.is_active and notice.is_still_true and not is_off


def _without_superseded(notices: Sequence[Notice]) -> list[Notice]:
    """Return the notices that no other about the same game replaces."""
    covered = {(each.game_id, kind) for each in notices for kind in _SUPERSEDES.get(each.kind, [])}
    return [notice for notice in notices if (notice.game_id, notice.kind) not in covered]
