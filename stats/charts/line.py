"""A line chart of a value over time."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from functools import cached_property
from typing import ClassVar, NamedTuple

from stats.charts.scale import Scale, svg_percent
from stats.tables import Table
from stats.win_rate import percent


class Point(NamedTuple):
    when: date
    value: float
    low: float | None = None
    high: float | None = None

    @property
    def band(self) -> tuple[float, float]:
        if self.low is None or self.high is None:
            return self.value, self.value
        return self.low, self.high


@dataclass
class LineChart:
    """A value over time, in a band if its points have intervals. Points come oldest first."""

    template: ClassVar = "stats/components/line.html"
    max_dots: ClassVar = 40

    table: Table
    points: Sequence[Point]
    _: KW_ONLY
    show: Callable[[float], str] = percent
    reference: float | None = None  # a level to mark, such as an even chance
    dates: str = "j M Y"  # as the `date` filter takes it

    def __bool__(self) -> bool:
        return bool(self.points)

    @cached_property
    def _scale(self) -> Scale:
        values = [edge for point in self.points for edge in point.band]
        return Scale.around(values if self.reference is None else [*values, self.reference])

    @cached_property
    def _x_percents(self) -> list[float]:
        """Return each point's horizontal position, from 0 to 100."""
        first = self.points[0].when
        span = self.points[-1].when - first
        if span:
            return [100 * ((point.when - first) / span) for point in self.points]
        count = len(self.points)
        return [100 * (number + 0.5) / count for number in range(count)]

    def _y_percent(self, value: float) -> float:
        return 100 - self._scale.place(value)

    def _path(self, values: list[float]) -> list[str]:
        """Return an SVG `x,y` pair for each point, at the height of its value here."""
        pairs = zip(self._x_percents, values, strict=True)
        return [f"{x:.1f},{self._y_percent(value):.1f}" for x, value in pairs]

    def line(self) -> str:
        """Return the `points` attribute of the SVG polyline."""
        return " ".join(self._path([point.value for point in self.points]))

    def band(self) -> str:
        """Return the `points` attribute of the SVG polygon around the intervals."""
        lows, highs = ([point.band[side] for point in self.points] for side in (0, 1))
        return " ".join(self._path(highs) + self._path(lows)[::-1])

    def dots(self) -> list[tuple[str, str]]:
        """Return the position of every point or, if there are too many, of the last."""
        pairs = zip(self._x_percents, self.points, strict=True)
        dots = [(svg_percent(x), svg_percent(self._y_percent(point.value))) for x, point in pairs]
        return dots if len(dots) <= self.max_dots else dots[-1:]

    def ticks(self) -> list[tuple[str, str]]:
        """Return the position and label of each tick on the vertical axis."""
        return [(svg_percent(self._y_percent(tick)), self.show(tick)) for tick in self._scale.ticks]

    def level(self) -> str:
        """Return the vertical position of the reference value, or "" if there is none."""
        return "" if self.reference is None else svg_percent(self._y_percent(self.reference))
