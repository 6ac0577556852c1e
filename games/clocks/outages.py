"""No clock runs while nobody can move.

Web servers keep a pulse in the database, so a gap in it is a time when they or it were down.
Clocks are enforced only as far as the last pulse, and the next one gives any gap back.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Least
from django.utils import timezone

from buttonmen import Phase
from games import signals
from games.models import Game, Pulse, Seat

logger = logging.getLogger(__name__)

PULSE_EVERY = timedelta(seconds=5)
SHORTEST_OUTAGE = 3 * PULSE_EVERY


def last_up() -> datetime:
    """The last moment at which players are known to have been able to move."""
    pulse = Pulse.objects.filter(part=Pulse.Part.WEB).first()
    return pulse.at if pulse else timezone.now()


@transaction.atomic
def keep_pulse() -> None:
    catch_up()
    Pulse.note(Pulse.Part.WEB)


@transaction.atomic(savepoint=False)
def catch_up() -> None:
    """If the site has just come back, make up for it. Of several callers, only the first does."""
    pulse = Pulse.objects.select_for_update().filter(part=Pulse.Part.WEB).first()
    now = timezone.now()
    if pulse and now - pulse.at >= SHORTEST_OUTAGE:
        if games := _give_back(pulse.at, now):
            logger.warning("The site was down since %s. %s games got that back.", pulse.at, games)
        Pulse.note(Pulse.Part.WEB)


def _give_back(since: datetime, now: datetime) -> int:
    """All at once, since the site waits for it. Gives the number of games."""
    running = Seat.objects.filter(deadline__gt=since)
    # An open Auxiliary offer changes with the rest, or a clock stopped by a secret yes would show.
    offers = Q(
        status=Game.Status.PLAYING,
        stored_position__data__phase=Phase.AUXILIARY.value,
        move_time__isnull=False,
    )
    games = Game.objects.filter(Q(pk__in=running.values("game")) | offers)
    move_times = set(games.select_for_update().order_by("pk").values_list("move_time", flat=True))
    seemed_late = set(running.filter(deadline__lte=now).values_list("game", flat=True))
    for move_time in filter(None, move_times):
        # That is all for a turn that began meanwhile. A later deadline is paused for a vacation.
        whole = now + move_time
        clocks = running.filter(game__move_time=move_time, deadline__lt=whole)
        clocks.update(deadline=Least(F("deadline") + (now - since), whole))
    changed = games.update(version=F("version") + 1)  # so that open pages redraw
    for game_id in seemed_late:  # their players may think it too late, and may have had no warning
        game = Game.objects.with_seats().get(pk=game_id)
        seats = [seat for seat in game.all_seats if seat.deadline and seat.deadline > now]
        signals.deadlines_moved.send(Game, game=game, seats=seats, actor=None)
    return changed
