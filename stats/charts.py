"""Charts, drawn as SVG by `{% chart name %}`, each above the table that it was drawn from.

Places across a chart are percentages, so it fits any width while its words keep their size.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from functools import cached_property
from math import ceil, floor, log10
from typing import Any, ClassVar, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from stats.rates import percent
from stats.tables import Table


class Scale(NamedTuple):
    """An axis that begins and ends on round numbers."""

    ticks: list[float]

    @classmethod
    def around(cls, values: Sequence[float]) -> "Scale":
        low, high = min(values), max(values)
        rough = (high - low) / 4 or abs(high) / 10 or 1
        power = 10.0 ** floor(log10(rough))
        step = next(power * times for times in (1, 2, 2.5, 5, 10) if power * times >= rough)
        first = floor(round(low / step, 6))
        last = max(ceil(round(high / step, 6)), first + 1)
        return cls([step * number for number in range(first, last + 1)])

    def place(self, value: float) -> float:
        """From 0 to 100."""
        return 100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def _at(place: float) -> str:
    return f"{place:.1f}%"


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
class Line:
    """A value over time, in a band if its points have one. Points come oldest first."""

    template: ClassVar = "stats/kit/line.html"
    most_dots: ClassVar = 40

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
    def _across(self) -> list[float]:
        first = self.points[0].when
        span = self.points[-1].when - first
        if span:
            return [100 * ((point.when - first) / span) for point in self.points]
        count = len(self.points)
        return [100 * (number + 0.5) / count for number in range(count)]

    def _down(self, value: float) -> float:
        return 100 - self._scale.place(value)

    def _path(self, values: list[float]) -> list[str]:
        pairs = zip(self._across, values, strict=True)
        return [f"{x:.1f},{self._down(value):.1f}" for x, value in pairs]

    def line(self) -> str:
        return " ".join(self._path([point.value for point in self.points]))

    def band(self) -> str:
        lows, highs = ([point.band[side] for point in self.points] for side in (0, 1))
        return " ".join(self._path(highs) + self._path(lows)[::-1])

    def dots(self) -> list[tuple[str, str]]:
        pairs = zip(self._across, self.points, strict=True)
        dots = [(_at(x), _at(self._down(point.value))) for x, point in pairs]
        return dots if len(dots) <= self.most_dots else dots[-1:]

    def ticks(self) -> list[tuple[str, str]]:
        return [(_at(self._down(tick)), self.show(tick)) for tick in self._scale.ticks]

    def level(self) -> str:
        return "" if self.reference is None else _at(self._down(self.reference))


class Bar(NamedTuple):
    label: str
    value: float
    low: float
    high: float
    address: str = ""
    note: str = ""


@dataclass
class Bars:
    """A bar for each row, reaching out from the reference, with its interval."""

    template: ClassVar = "stats/kit/bars.html"

    table: Table
    bars: Sequence[Bar]
    _: KW_ONLY
    show: Callable[[float], str] = percent
    reference: float = 0.5

    def __bool__(self) -> bool:
        return bool(self.bars)

    def body(self) -> SafeString:
        """The reference is in the middle, so that bars on either side can be compared."""
        edges = (abs(edge - self.reference) for bar in self.bars for edge in (bar.low, bar.high))
        reach = max(edges) or 1
        return mark_safe("".join(self._row(bar, reach) for bar in self.bars))

    def _row(self, bar: Bar, reach: float) -> str:
        value, low, high = (
            50 + 50 * (each - self.reference) / reach for each in (bar.value, bar.low, bar.high)
        )
        label = escape(bar.label)
        name = f'<a href="{escape(bar.address)}">{label}</a>' if bar.address else label
        words = escape(f"Likely between {self.show(bar.low)} and {self.show(bar.high)}")
        return (
            f"<li><span>{name} <small>{escape(bar.note)}</small></span>"
            f'<svg role="img" aria-label="{words}">'
            f'<rect class="{"over" if value >= 50 else "under"}" x="{_at(min(value, 50))}" y="25%"'
            f' width="{_at(abs(value - 50))}" height="50%"/>'
            '<line class="even" x1="50%" x2="50%" y2="100%"/>'
            f'<line class="span" x1="{_at(low)}" x2="{_at(high)}" y1="50%" y2="50%"/>'
            f'<circle cx="{_at(value)}" cy="50%" r="3.5"/></svg>'
            f"<b>{escape(self.show(bar.value))}</b></li>"
        )


@dataclass
class HeatMap:
    """Each row's chance against each column. Every square says its number as well."""

    template: ClassVar = "stats/kit/heat_map.html"
    square: ClassVar = 30
    margin: ClassVar = 96
    shade_width: ClassVar = 0.07

    table: Table
    labels: Sequence[str]
    shares: Sequence[Sequence[float | None]]

    def __bool__(self) -> bool:
        return len(self.labels) > 1

    @property
    def size(self) -> int:
        return self.margin + self.square * len(self.labels)

    def names(self) -> list[tuple[int, str]]:
        return [
            (self.margin + self.square * number + self.square // 2, Truncator(label).chars(13))
            for number, label in enumerate(self.labels)
        ]

    def body(self) -> SafeString:
        return mark_safe("".join(self._squares()))  # they hold only numbers

    def _squares(self) -> Iterator[str]:
        side, half = self.square - 2, self.square // 2 - 1
        for row, shares in enumerate(self.shares):
            for column, share in enumerate(shares):
                x, y = (self.margin + self.square * number + 1 for number in (column, row))
                box = f'x="{x}" y="{y}" width="{side}" height="{side}" rx="3"'
                if share is None:
                    yield f'<rect class="blank" {box}/>'
                    continue
                shade = 3 + max(-3, min(3, round((share - 0.5) / self.shade_width)))
                yield (
                    f'<g class="shade-{shade}"><rect {box}/>'
                    f'<text x="{x + half}" y="{y + half}">{share * 100:.0f}</text></g>'
                )


@dataclass
class Histogram:
    """Shares of the numbers from 1 up, against the band where they are expected."""

    template: ClassVar = "stats/kit/histogram.html"
    most_labels: ClassVar = 12

    table: Table
    shares: Sequence[float]
    expected: float
    leeway: float

    @cached_property
    def _scale(self) -> Scale:
        return Scale.around([0, *self.shares, self.expected + self.leeway])

    def ticks(self) -> list[tuple[str, str]]:
        return [(_at(100 - self._scale.place(at)), f"{at * 100:g}%") for at in self._scale.ticks]

    def level(self) -> str:
        return _at(100 - self._scale.place(self.expected))

    def band(self) -> tuple[str, str]:
        """Its top and its height."""
        top = self._scale.place(self.expected + self.leeway)
        return _at(100 - top), _at(top - self._scale.place(max(0, self.expected - self.leeway)))

    def columns(self) -> Iterator[dict[str, object]]:
        width, every = 100 / len(self.shares), ceil(len(self.shares) / self.most_labels)
        for number, share in enumerate(self.shares, 1):
            height = self._scale.place(share)
            yield {
                "x": _at(width * (number - 0.88)),
                "middle": _at(width * (number - 0.5)),
                "width": _at(width * 0.76),
                "y": _at(100 - height),
                "height": _at(height),
                "label": "" if number % every else number,
            }


Chart = Line | Bars | HeatMap | Histogram


def rate_bars(table: Table, unit: str = "game") -> Bars:
    """The chart of a table whose rows each have a `rate`, labelled as its first column is."""
    first = table.columns[0]

    def bar(row: Any) -> Bar:
        address = first.link(row) if first.link else ""
        note = f"{row.rate.games:,} {unit}{'s' * (row.rate.games != 1)}"
        label = first.show(first.of(row))
        return Bar(label, row.rate.share, row.rate.low, row.rate.high, address or "", note)

    return Bars(table, [bar(row) for row in table.rows if row.rate.games])
