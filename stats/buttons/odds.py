"""Estimates that are offered only where there are games behind them."""

import random

from games.errors import Refused
from games.models import Button
from games.models.limits import Limits
from stats.models import Strength
from stats.rates import FEW_GAMES
from stats.strength import expected, strengths

FAIR_ENOUGH = 0.03  # either side of an even chance


def estimate(button: Button, against: Button) -> float | None:
    fitted = strengths([button.pk, against.pk])
    if button.pk in fitted and against.pk in fitted:
        return expected(fitted[button.pk], fitted[against.pk])
    return None


def is_rough(button_ids: list[int]) -> bool:
    """Whether the strength of any of these was fitted to only a few games."""
    return Strength.objects.filter(button__in=button_ids, games__lt=FEW_GAMES).exists()


def fair_opponent(button: Button, limits: Limits) -> int:
    """Any that is fair enough, so that asking again gives another, or else the nearest."""
    fitted = strengths()
    if button.pk not in fitted:
        raise Refused(f"{button.name} has played too few duels here to tell what is fair for it.")
    pool = limits.random_pool().exclude(pk=button.pk).values_list("pk", flat=True)
    gaps = {pk: abs(expected(fitted[button.pk], fitted[pk]) - 0.5) for pk in pool if pk in fitted}
    if not gaps:
        raise Refused(f"No other {limits} have played enough duels here to pick a fair one.")
    widest = max(FAIR_ENOUGH, min(gaps.values()))
    return random.choice([pk for pk, gap in gaps.items() if gap <= widest])
