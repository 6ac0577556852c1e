"""Notices that an opponent is past their deadline.

Nothing in the game changes at that moment, so a periodic task looks for it.
"""

import logging
from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from buttonmen import Phase
from games.clocks import outages
from games.clocks.overdue_opponents import overdue_rivals
from games.models import Game, Seat
from notifications.headlines import late_headline
from notifications.models import Notice

logger = logging.getLogger(__name__)


def notify_of_overdue_opponents() -> None:
    """Give each player who may claim a game one notice for each missed deadline."""
    cutoff = min(
        outages.last_known_up(), timezone.now()
    )  # time lost in an outage is added to the clocks
    for game_id in _games_needing_notices(cutoff):
        try:
            _notify_players(game_id, cutoff)
        except Exception:
            logger.exception("Game %s is out of time, but its players were not told.", game_id)


def _games_needing_notices(cutoff: datetime) -> set[int]:
    """Return the ids of the games with a missed deadline that no notice has reported."""
    told = Notice.objects.filter(
        game=OuterRef("game"), kind=Notice.Kind.LATE, created_at__gte=OuterRef("deadline")
    )
    people = Seat.objects.filter(
        game=OuterRef("game"), player__level="", team__isnull=False, has_left=False
    )
    # Whoever has yet to answer an Auxiliary offer is shown no clock but their own.
    unanswered = Q(
        awaited_since__isnull=False, game__stored_position__data__phase=Phase.AUXILIARY.value
    )
    others = people.exclude(player=OuterRef("player")).exclude(unanswered)
    late = Seat.objects.filter(deadline__lte=cutoff, game__strict_clock=False)
    return set(late.filter(~Exists(told), Exists(others)).order_by().values_list("game", flat=True))


@transaction.atomic
def _notify_players(game_id: int, cutoff: datetime) -> None:
    """Lock the game, and save a notice for each player with a newly overdue opponent."""
    game = Game.objects.locked(game_id)
    earlier = Notice.objects.filter(game=game, kind=Notice.Kind.LATE)
    told_until = earlier.aggregate(last=Max("created_at"))["last"]
    notices = list(_build_notices(game, told_until, cutoff))
    # With no move in between, a new notice names everyone whom the old one did, and replaces it.
    earlier.filter(version=game.version, player__in=[each.player for each in notices]).delete()
    Notice.objects.bulk_create(notices)


def _build_notices(game: Game, told_until: datetime | None, cutoff: datetime) -> Iterator[Notice]:
    """Yield a notice dated `cutoff` for each player who has a newly overdue opponent by then."""
    playing = (seat for seat in game.all_seats if seat.team is not None and not seat.has_left)
    people = {seat.player: seat for seat in playing if seat.player and not seat.is_computer}
    for player, seat in people.items():
        late = overdue_rivals(game, player, cutoff)
        known = overdue_rivals(game, player, told_until) if told_until else []
        if len(late) > len(known):
            notice = Notice(
                player=player,
                kind=Notice.Kind.LATE,
                game=game,
                seat=seat,
                version=game.version,
                headline=late_headline(late),
                url=game.get_absolute_url(),
                created_at=cutoff,
            )
            notice.queue()
            yield notice
