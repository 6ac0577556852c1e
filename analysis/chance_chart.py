"""A line chart of a chance of winning, styled like the charts of `stats`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from stats.charts import Scale
from stats.tables import Table


class ChancePoint(NamedTuple):
    x: float
    chance: float
    mark: str = ""  # the CSS class of its dot, if it has one


@dataclass
class ChanceChart:
    """A chance plotted against a numeric axis, for `{% chart %}`."""

    template: ClassVar = "analysis/_chance_chart.html"

    table: Table
    points: Sequence[ChancePoint]
    labels: Sequence[tuple[float, str]]  # along the axis
    scale: Scale

    def _x_percent(self, x: float) -> float:
        first, last = self.points[0].x, self.points[-1].x
        return 100 * (x - first) / (last - first or 1)

    def _y_percent(self, chance: float) -> float:
        return 100 - self.scale.place(chance)

    def line(self) -> str:
        """Return the `points` attribute of the SVG polyline."""
        return " ".join(
            f"{self._x_percent(p.x):.1f},{self._y_percent(p.chance):.1f}" for p in self.points
        )

    def dots(self) -> list[tuple[float, float, str]]:
        """Return the x, y and CSS class of each marked point."""
        return [
            (self._x_percent(p.x), self._y_percent(p.chance), p.mark) for p in self.points if p.mark
        ]

    def ticks(self) -> list[tuple[float, str]]:
        """Return the position and label of each tick on the vertical axis."""
        return [(self._y_percent(tick), f"{round(tick * 100, 1):g}%") for tick in self.scale.ticks]

    def captions(self) -> list[tuple[float, str]]:
        """Return the position and text of each label on the horizontal axis."""
        return [(self._x_percent(x), label) for x, label in self.labels]
