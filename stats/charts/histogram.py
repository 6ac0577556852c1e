from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import ClassVar

from stats.charts.scale import Scale, svg_percent
from stats.tables import Table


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
        return [
            (svg_percent(100 - self._scale.place(tick)), f"{tick * 100:g}%")
            for tick in self._scale.ticks
        ]

    def level(self) -> str:
        return svg_percent(100 - self._scale.place(self.expected))

    def band(self) -> tuple[str, str]:
        """Its top and its height."""
        top = self._scale.place(self.expected + self.leeway)
        return svg_percent(100 - top), svg_percent(
            top - self._scale.place(max(0, self.expected - self.leeway))
        )

    def columns(self) -> Iterator[dict[str, object]]:
        width, every = 100 / len(self.shares), ceil(len(self.shares) / self.most_labels)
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
