"""Estimates that are offered only where there are games behind them."""

import random

from games.errors import Refused
from games.models import Button
from games.models.button_limits import ButtonLimits
from stats.models import Strength
from stats.strengths.estimates import fitted_strengths, win_chance
from stats.win_rate import MIN_RELIABLE_GAMES

FAIR_MARGIN = 0.03  # either side of an even chance


def estimate_chance(button: Button, against: Button) -> float | None:
    fitted = fitted_strengths([button.pk, against.pk])
    if button.pk in fitted and against.pk in fitted:
        return win_chance(fitted[button.pk], fitted[against.pk])
    return None


def has_few_games(button_ids: list[int]) -> bool:
    """Whether the strength of any of these was fitted to only a few games."""
    return Strength.objects.filter(button__in=button_ids, games__lt=MIN_RELIABLE_GAMES).exists()


def fair_opponent(button: Button, limits: ButtonLimits) -> int:
    """Any that is fair enough, so that asking again gives another, or else the nearest."""
    fitted = fitted_strengths()
    if button.pk not in fitted:
        raise Refused(f"{button.name} has played too few duels here to tell what is fair for it.")
    pool = limits.random_pool().exclude(pk=button.pk).values_list("pk", flat=True)
    gaps = {pk: abs(win_chance(fitted[button.pk], fitted[pk]) - 0.5) for pk in pool if pk in fitted}
    if not gaps:
        raise Refused(f"No other {limits} have played enough duels here to pick a fair one.")
    widest = max(FAIR_MARGIN, min(gaps.values()))
    return random.choice([pk for pk, gap in gaps.items() if gap <= widest])
