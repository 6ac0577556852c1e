"""Recompute every total and rating from the stored game summaries."""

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
from stats.models import CountingState, Result, Summary

GAMES_PER_BATCH = 2000

ProgressCallback = Callable[[int], object]


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """Collect garbage less often. Scanning the growing tally would take half of a rebuild."""
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@_rare_garbage_collection()
def rebuild_totals(on_progress: ProgressCallback = lambda games: None) -> int:
    """Recompute everything and return the number of games. Counting may go on meanwhile."""
    tally = Tally()
    last = _add_games(tally, 0, on_progress)
    # The long read is done without the lock, so pick up what was counted since.
    with transaction.atomic():
        state = CountingState.lock()
        _add_games(tally, last, on_progress)
        replace_totals(tally)
        state.games, state.needs_rebuild = Summary.objects.count(), False
        state.save()
    return state.games


def rebuild_if_needed() -> None:
    """Rebuild if a migration has asked for it. The request stands until a rebuild has finished."""
    if CountingState.read().needs_rebuild:
        rebuild_totals()


def _add_games(tally: Tally, last: int, on_progress: ProgressCallback) -> int:
    """Add the summaries with ids above `last` to the tally, in order. Return the last id added."""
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
        on_progress(len(games))
    return last


def _columns(fields: tuple[str, ...]) -> list[str | Cast]:
    """Return the columns to select, with the last one, which is JSON, cast to text.

    msgspec parses JSON several times faster than Django does.
    """
    return [*fields[:-1], Cast(fields[-1], TextField())]
