"""Fitting the buttons' strengths to the counted duels."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from buttonmen.formats.duel import Duel
from games.models import Button, Seat
from stats.models import Ledger, Result, Strength

# A fit reads every duel, so a larger site waits longer between two: an hour at 100,000 games.
REST_PER_GAME = timedelta(hours=1) / 100_000
LONGEST_REST = timedelta(hours=6)

_SCORES: dict[str, float] = {Seat.Result.WON: 1, Seat.Result.DRAWN: 0.5, Seat.Result.LOST: 0}


def fit_if_due() -> None:
    ledger = Ledger.read()
    rest = min(REST_PER_GAME * ledger.games, LONGEST_REST)
    is_rested = ledger.fitted_at is None or ledger.fitted_at + rest <= timezone.now()
    if ledger.games != ledger.games_fitted and is_rested:
        fit()


def fit() -> None:
    from stats import bradley_terry  # NumPy is large, and only this needs it

    counted = Ledger.read().games
    duels = Result.objects.filter(
        format=Duel.name,
        for_buttons=True,
        seat=0,
        button__isnull=False,
        opposing_button__isnull=False,
    ).values_list("button", "opposing_button", "player", "opponent", "outcome")
    fitted = bradley_terry.fit((*row[:4], _SCORES[row[4]]) for row in duels.iterator(10_000))

    with transaction.atomic():
        ledger = Ledger.lock()
        Strength.objects.all().delete()
        Strength.objects.bulk_create(
            Strength(button_id=pk, strength=fitted[pk].strength, games=fitted[pk].games)
            for pk in Button.objects.values_list("pk", flat=True)
            if pk in fitted
        )
        ledger.games_fitted, ledger.fitted_at = counted, timezone.now()
        ledger.save()
