"""Estimate the odds of a match-up, and pick a fair opposing button, from fitted strengths."""

import random

from games.errors import Refused
from games.models import Button
from games.models.button_limits import ButtonLimits
from stats.models import Strength
from stats.strengths.estimates import fitted_strengths, win_chance
from stats.win_rate import MIN_RELIABLE_GAMES

FAIR_MARGIN = 0.03  # either side of an even chance


def estimate_chance(button: Button, against: Button) -> float | None:
    """Return the chance that `button` wins, or None if either has no fitted strength."""
    fitted = fitted_strengths([button.pk, against.pk])
    if button.pk in fitted and against.pk in fitted:
        return win_chance(fitted[button.pk], fitted[against.pk])
    return None


def has_few_games(button_ids: list[int]) -> bool:
    """Return True if the strength of any of these buttons was fitted to only a few games."""
    return Strength.objects.filter(button__in=button_ids, games__lt=MIN_RELIABLE_GAMES).exists()


def fair_opponent(button: Button, limits: ButtonLimits) -> int:
    """Return the id of a button that is an even match for this one, or raise `Refused`.

    It is drawn at random from those within `FAIR_MARGIN`, so that asking again gives another. If
    there are none, it is the nearest.
    """
    fitted = fitted_strengths()
    if button.pk not in fitted:
        raise Refused(f"{button.name} has played too few duels here to tell what is fair for it.")
    pool = limits.random_pool().exclude(pk=button.pk).values_list("pk", flat=True)
    gaps = {pk: abs(win_chance(fitted[button.pk], fitted[pk]) - 0.5) for pk in pool if pk in fitted}
    if not gaps:
        raise Refused(f"No other {limits} have played enough duels here to pick a fair one.")
    widest = max(FAIR_MARGIN, min(gaps.values()))
    return random.choice([pk for pk, gap in gaps.items() if gap <= widest])
