"""Estimates for any duel, from the strengths that `stats.strengths.fitting` last found."""

from collections.abc import Iterable
from math import exp

from stats.models import Strength

AVERAGE_STRENGTH = 0.0


def fitted_strengths(button_ids: Iterable[int] | None = None) -> dict[int, float]:
    """Of these buttons, or of all. One without a counted duel is left out."""
    fitted = Strength.objects.all()
    if button_ids is not None:
        fitted = fitted.filter(button__in=button_ids)
    return dict(fitted.values_list("button", "strength"))


def win_chance(strength: float, opposing: float = AVERAGE_STRENGTH) -> float:
    """The chance of winning, from 0 to 1, between equal players."""
    return 1 / (1 + exp(opposing - strength))
