"""A horizontal bar chart with confidence intervals."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from stats.charts.scale import svg_percent
from stats.tables import Table
from stats.win_rate import percent


class Bar(NamedTuple):
    label: str
    value: float
    low: float
    high: float
    url: str = ""
    note: str = ""


@dataclass
class BarChart:
    """A bar for each row, drawn from the reference value, with its interval."""

    template: ClassVar = "stats/components/bars.html"

    table: Table
    bars: Sequence[Bar]
    _: KW_ONLY
    show: Callable[[float], str] = percent
    reference: float = 0.5

    def __bool__(self) -> bool:
        return bool(self.bars)

    def body(self) -> SafeString:
        """Return the rows as HTML, with the reference in the middle so both sides share a scale."""
        edges = (abs(edge - self.reference) for bar in self.bars for edge in (bar.low, bar.high))
        half_range = max(edges) or 1
        return mark_safe("".join(self._row(bar, half_range) for bar in self.bars))

    def _row(self, bar: Bar, half_range: float) -> str:
        """Return the HTML list item for one bar."""
        value, low, high = (
            50 + 50 * (each - self.reference) / half_range
            for each in (bar.value, bar.low, bar.high)
        )
        label = escape(bar.label)
        name = f'<a href="{escape(bar.url)}">{label}</a>' if bar.url else label
        description = escape(f"Likely between {self.show(bar.low)} and {self.show(bar.high)}")
        return (
            f"<li><span>{name} <small>{escape(bar.note)}</small></span>"
            f'<svg role="img" aria-label="{description}">'
            f'<rect class="{"over" if value >= 50 else "under"}"'
            f' x="{svg_percent(min(value, 50))}" y="25%"'
            f' width="{svg_percent(abs(value - 50))}" height="50%"/>'
            '<line class="even" x1="50%" x2="50%" y2="100%"/>'
            f'<line class="span" x1="{svg_percent(low)}" x2="{svg_percent(high)}"'
            ' y1="50%" y2="50%"/>'
            f'<circle cx="{svg_percent(value)}" cy="50%" r="3.5"/></svg>'
            f"<b>{escape(self.show(bar.value))}</b></li>"
        )


def rate_bar_chart(table: Table, unit: str = "game") -> BarChart:
    """Return the chart of a table whose rows each have a `rate`, labelled by its first column."""
    first = table.columns[0]

    def bar(row: Any) -> Bar:
        url = first.link(row) if first.link else ""
        note = f"{row.rate.games:,} {unit}{'s' * (row.rate.games != 1)}"
        label = first.show(first.of(row))
        return Bar(label, row.rate.share, row.rate.low, row.rate.high, url or "", note)

    return BarChart(table, [bar(row) for row in table.rows if row.rate.games])
