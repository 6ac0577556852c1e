"""A chart's axis, and positions along it."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple


class Scale(NamedTuple):
    """An axis that begins and ends on round numbers."""

    ticks: list[float]

    @classmethod
    def around(cls, values: Sequence[float]) -> "Scale":
        """Return a scale that covers all these values in about four steps."""
        low, high = min(values), max(values)
        rough = (high - low) / 4 or abs(high) / 10 or 1
        power = 10.0 ** floor(log10(rough))
        step = next(power * times for times in (1, 2, 2.5, 5, 10) if power * times >= rough)
        first = floor(round(low / step, 6))
        last = max(ceil(round(high / step, 6)), first + 1)
        return cls([step * number for number in range(first, last + 1)])

    def place(self, value: float) -> float:
        """Return the value's position on the axis, from 0 to 100."""
        return 100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def svg_percent(place: float) -> str:
    """Format a position from 0 to 100 as an SVG percentage."""
    return f"{place:.1f}%"
