"""Working every total and rating out again, from the summaries alone."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast
from msgspec import json

from stats.counting.tally import GameFacts, SeatFacts, Tally
from stats.counting.tally_storage import replace_totals
from stats.models import Ledger, Result, Summary

GAMES_PER_BATCH = 2000

ProgressCallback = Callable[[int], object]


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """Python would otherwise spend half of a rebuild searching the growing tally for cycles."""
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@_rare_garbage_collection()
def rebuild_totals(advance: ProgressCallback = lambda games: None) -> int:
    """Returns the number of games. The site may go on counting meanwhile."""
    tally = Tally()
    last = _add_games(tally, 0, advance)
    # The long read is done without the lock, so pick up what was counted since.
    with transaction.atomic():
        ledger = Ledger.lock()
        _add_games(tally, last, advance)
        replace_totals(tally)
        ledger.games, ledger.needs_rebuild = Summary.objects.count(), False
        ledger.save()
    return ledger.games


def rebuild_if_needed() -> None:
    """Rebuild if a migration has asked for it. The request stands until a rebuild has finished."""
    if Ledger.read().needs_rebuild:
        rebuild_totals()


def _add_games(tally: Tally, last: int, advance: ProgressCallback) -> int:
    """Adds the summaries after `last` in the order of their counting, and returns the new last."""
    summaries = Summary.objects.order_by("pk").values_list(*_columns(GameFacts._fields))
    results = Result.objects.order_by("summary", "seat")
    while rows := summaries.filter(pk__gt=last)[:GAMES_PER_BATCH]:
        games = [GameFacts._make((*facts, json.decode(rolls))) for *facts, rolls in rows]
        last = games[-1].id
        theirs = results.filter(summary__gte=games[0].id, summary__lte=last)
        seats = defaultdict(list)
        for summary, *facts, rounds in theirs.values_list("summary", *_columns(SeatFacts._fields)):
            seats[summary].append(SeatFacts._make((*facts, json.decode(rounds))))
        for game in games:
            tally.add(game, seats[game.id])
        advance(len(games))
    return last


def _columns(fields: tuple[str, ...]) -> list[str | Cast]:
    """The last is JSON, and comes as text: msgspec reads it several times faster than Django."""
    return [*fields[:-1], Cast(fields[-1], TextField())]
