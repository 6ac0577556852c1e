"""A histogram of how often each face of a die was rolled."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import ClassVar

from stats.charts.scale import Scale, svg_percent
from stats.tables import Table


@dataclass
class Histogram:
    """The share of each number from 1 up, drawn over the band in which it is expected."""

    template: ClassVar = "stats/components/histogram.html"
    max_labels: ClassVar = 12

    table: Table
    shares: Sequence[float]
    expected: float
    margin: float

    @cached_property
    def _scale(self) -> Scale:
        return Scale.around([0, *self.shares, self.expected + self.margin])

    def ticks(self) -> list[tuple[str, str]]:
        """Return the position and label of each tick on the vertical axis."""
        return [
            (svg_percent(100 - self._scale.place(tick)), f"{tick * 100:g}%")
            for tick in self._scale.ticks
        ]

    def level(self) -> str:
        """Return the vertical position of the expected share."""
        return svg_percent(100 - self._scale.place(self.expected))

    def band(self) -> tuple[str, str]:
        """Return the top and the height of the expected band."""
        top = self._scale.place(self.expected + self.margin)
        return svg_percent(100 - top), svg_percent(
            top - self._scale.place(max(0, self.expected - self.margin))
        )

    def columns(self) -> Iterator[dict[str, object]]:
        """Yield the SVG geometry and label of each column."""
        width, every = 100 / len(self.shares), ceil(len(self.shares) / self.max_labels)
        for number, share in enumerate(self.shares, 1):
            height = self._scale.place(share)
            yield {
                "x": svg_percent(width * (number - 0.88)),
                "middle": svg_percent(width * (number - 0.5)),
                "width": svg_percent(width * 0.76),
                "y": svg_percent(100 - height),
                "height": svg_percent(height),
                "label": "" if number % every else number,
            }
