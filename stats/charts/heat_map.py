"""A heat map of match-ups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from stats.tables import Table


@dataclass
class HeatMap:
    """A grid of each row's chance against each column, shown as both a shade and a number."""

    template: ClassVar = "stats/components/heat_map.html"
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
        """Return the position and shortened text of each label."""
        return [
            (self.margin + self.square * number + self.square // 2, Truncator(label).chars(13))
            for number, label in enumerate(self.labels)
        ]

    def body(self) -> SafeString:
        """Return the squares as SVG."""
        return mark_safe("".join(self._squares()))  # they hold only numbers

    def _squares(self) -> Iterator[str]:
        """Yield the SVG for each square of the grid."""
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
