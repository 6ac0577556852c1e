"""Read the fitted strengths, and estimate from them the chance of winning any duel."""

from collections.abc import Iterable
from math import exp

from stats.models import Strength

AVERAGE_STRENGTH = 0.0


def fitted_strengths(button_ids: Iterable[int] | None = None) -> dict[int, float]:
    """Return the strengths of these buttons, or of all, omitting any with no counted duel."""
    fitted = Strength.objects.all()
    if button_ids is not None:
        fitted = fitted.filter(button__in=button_ids)
    return dict(fitted.values_list("button", "strength"))


def win_chance(strength: float, opposing: float = AVERAGE_STRENGTH) -> float:
    """Return the chance of winning, from 0 to 1, between equally good players."""
    return 1 / (1 + exp(opposing - strength))
