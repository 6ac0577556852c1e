"""The periodic sweep, which starts due tournaments, collects results and starts games.

Its work waits in the database, so it may be repeated, or run twice at once.
"""

import logging

from django.db import transaction
from django.utils import timezone

from games.clocks import outages
from games.clocks.timeouts import enforce_strict_clocks
from tournaments.models import Match, Tournament
from tournaments.running import matches, rounds
from tournaments.save_and_broadcast import save_change

logger = logging.getLogger(__name__)


def sweep() -> None:
    """Advance every tournament that has work waiting. With none, it is two queries and no lock."""
    enforce_strict_clocks()
    due = Tournament.objects.filter(status=Tournament.Status.OPEN, starts_at__lte=timezone.now())
    waiting = due.values_list("pk").union(Match.objects.needing_update().values_list("tournament"))
    if ids := {pk for (pk,) in waiting}:
        # A clock that has jumped forward must not start one, or cancel it for want of players.
        ids -= set(due.filter(starts_at__gt=outages.trusted_time()).values_list("pk", flat=True))
    for pk in sorted(ids):
        try:
            while sweep_step(pk):
                pass
        except Exception:
            logger.exception("Tournament %s could not be moved on, and will be tried again.", pk)


@transaction.atomic
def sweep_step(tournament_id: int) -> bool:
    """Advance one tournament a little, and return False if nothing changed.

    The transaction is kept short, since on SQLite every move waits for it.
    """
    tournament = Tournament.objects.locked(tournament_id)
    if tournament.is_due:
        rounds.start_tournament(tournament)
    elif tournament.is_running and (
        matches.collect_results(tournament) | matches.start_waiting_games(tournament)
    ):
        rounds.advance(tournament)
    else:
        return False
    save_change(tournament)
    return True
