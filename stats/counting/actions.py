"""Counting each finished game exactly once.

The last move's transaction only notes that the game is uncounted. Counting takes the note away in
the same transaction that adds the game to the totals, so both happen or neither does.
"""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

from django.db import transaction

from games.models import Game
from stats.counting.game_summaries import summarise
from stats.counting.tally import GameFacts, SeatFacts, Tally, pool_of
from stats.counting.tally_storage import add_to_totals
from stats.models import Ledger, Rating, Result, Summary, Uncounted

logger = logging.getLogger(__name__)


def queue_for_counting(game: Game, **kwargs: Any) -> None:
    if game.status == Game.Status.FINISHED and not game.is_forfeit:
        Uncounted.objects.create(game=game)
        transaction.on_commit(partial(_try_to_count, game.pk, patient=False))


def count_waiting() -> None:
    """The backstop, for games whose process died or found the ledger busy."""
    for game_id in Uncounted.objects.order_by("game__changed_at").values_list("pk", flat=True):
        _try_to_count(game_id, patient=True)


def _try_to_count(game_id: int, patient: bool) -> None:
    """A failure must reach neither the player who moved, nor the games next in line."""
    try:
        count_game(game_id, patient)
    except Exception:
        logger.exception("Game %s could not be counted, and will be tried again.", game_id)


@transaction.atomic
def count_game(game_id: int, patient: bool = True) -> None:
    """Does nothing if the game is counted already or, unless `patient`, if it would wait."""
    if not patient and _is_state_locked():
        return
    Ledger.lock()
    was_waiting, _ = Uncounted.objects.filter(game=game_id).delete()
    if was_waiting:
        record_game(*summarise(Game.objects.get(pk=game_id)))


def _is_state_locked() -> bool:
    return not Ledger.objects.select_for_update(skip_locked=True) and Ledger.objects.exists()


@transaction.atomic(savepoint=False)
def record_game(summary: Summary, results: Sequence[Result]) -> None:
    """Save a game's summary and results, and add them to every total."""
    ledger = Ledger.lock()
    summary.save()
    Result.objects.bulk_create(results)

    players = [result.player_id for result in results] if summary.rated else []
    tally = Tally(Rating.objects.filter(player__in=players, pool=pool_of(len(results))))
    tally.add(
        GameFacts._make(getattr(summary, name) for name in GameFacts._fields),
        [SeatFacts._make(getattr(each, name) for name in SeatFacts._fields) for each in results],
    )
    add_to_totals(tally)
    ledger.games += 1
    ledger.save()
