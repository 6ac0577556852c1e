"""A chance as a line, in the look of the statistics' charts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from stats.charts import Scale
from stats.tables import Table


class ChancePoint(NamedTuple):
    at: float
    chance: float
    mark: str = ""  # the class of its dot, if it has one


@dataclass
class ChanceChart:
    """A chance along an axis, for `{% chart %}`."""

    template: ClassVar = "analysis/_curve.html"

    table: Table
    spots: Sequence[ChancePoint]
    labels: Sequence[tuple[float, str]]  # along the axis
    scale: Scale

    def _across(self, at: float) -> float:
        first, last = self.spots[0].at, self.spots[-1].at
        return 100 * (at - first) / (last - first or 1)

    def _down(self, chance: float) -> float:
        return 100 - self.scale.place(chance)

    def line(self) -> str:
        return " ".join(f"{self._across(s.at):.1f},{self._down(s.chance):.1f}" for s in self.spots)

    def dots(self) -> list[tuple[float, float, str]]:
        return [(self._across(s.at), self._down(s.chance), s.mark) for s in self.spots if s.mark]

    def ticks(self) -> list[tuple[float, str]]:
        return [(self._down(tick), f"{round(tick * 100, 1):g}%") for tick in self.scale.ticks]

    def captions(self) -> list[tuple[float, str]]:
        return [(self._across(at), label) for at, label in self.labels]
