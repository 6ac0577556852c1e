"""Fit the buttons' strengths to the counted duels, and save them."""

from array import array
from datetime import timedelta
from itertools import chain

from django.db import transaction
from django.utils import timezone

from buttonmen.formats.duel import Duel
from games.models import Button, Seat
from infra.jobs.child_process import call_once
from stats.models import CountingState, Result, Strength

# A fit reads every duel, so a larger site waits longer between two: an hour at 100,000 games.
FIT_INTERVAL_PER_GAME = timedelta(hours=1) / 100_000
MAX_FIT_INTERVAL = timedelta(hours=6)
FIT_TIMEOUT = 1800  # seconds

_SCORES: dict[str, float] = {Seat.Result.WON: 1, Seat.Result.DRAWN: 0.5, Seat.Result.LOST: 0}


def fit_if_due() -> None:
    """Fit the strengths if there are new games and the last fit is old enough."""
    state = CountingState.read()
    interval = min(FIT_INTERVAL_PER_GAME * state.games, MAX_FIT_INTERVAL)
    is_due = state.fitted_at is None or state.fitted_at + interval <= timezone.now()
    if state.games != state.games_fitted and is_due:
        fit()


def fit() -> None:
    """Fit every button's strength in a child process, and replace the stored strengths."""
    counted = CountingState.read().games
    duels = Result.objects.filter(
        format=Duel.name,
        for_buttons=True,
        seat=0,
        button__isnull=False,
        opposing_button__isnull=False,
    ).values_list("button", "opposing_button", "player", "opponent", "outcome")
    scored = ((*row[:4], _SCORES[row[4]]) for row in duels.iterator(10_000))
    # This process may be the web server, which would never release NumPy's memory.
    packed = array("d", chain.from_iterable(scored))
    fitted = call_once("stats.strengths.bradley_terry.fit_packed", packed, timeout=FIT_TIMEOUT)

    with transaction.atomic():
        state = CountingState.lock()
        Strength.objects.all().delete()
        Strength.objects.bulk_create(
            Strength(button_id=pk, **fitted[pk])
            for pk in Button.objects.values_list("pk", flat=True)
            if pk in fitted
        )
        state.games_fitted, state.fitted_at = counted, timezone.now()
        state.save()
