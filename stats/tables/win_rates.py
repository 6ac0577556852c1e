"""The columns that show a `Rate`."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.utils.safestring import mark_safe

from stats.rates import FEW_GAMES, Rate, percent
from stats.tables.columns import Column


def rate_columns(
    rate: Callable[[Any], Rate] = attrgetter("rate"), unit: str = "games", interval: bool = True
) -> list[Column]:
    """Games, wins and win rate. Rates sort by what is sure, so that 3 from 3 tops no list."""

    def surely(row: Any, descending: bool) -> tuple[bool, float]:
        is_settled, (low, high) = rate(row).games >= FEW_GAMES, rate(row).interval
        return (is_settled, low) if descending else (not is_settled, high)

    return [
        Column(unit, unit.capitalize(), lambda row: rate(row).games),
        Column("wins", "Wins", lambda row: rate(row).wins),
        Column(
            "win_rate",
            "Win rate",
            lambda row: rate(row).share,
            show=percent,
            order=surely,
            note=(lambda row: _span(rate(row))) if interval else None,
        ),
        Column(
            "interval",
            "95% interval" * interval,
            rate,
            show=_whisker,
            wide=True,
            in_csv=False,
            sortable=False,
        ),
        Column("low_95", value=lambda row: rate(row).low),
        Column("high_95", value=lambda row: rate(row).high),
    ]


def _span(rate: Rate) -> str:
    return f"{rate.low * 100:.0f}\N{EN DASH}{rate.high:.0%}"


def _whisker(rate: Rate) -> str:
    if rate.share is None:
        return ""
    low, high = rate.interval
    return mark_safe(  # it holds only numbers
        '<span class="whisker"><svg aria-hidden="true">'
        '<line class="even" x1="50%" x2="50%" y2="100%"/>'
        f'<line class="span" x1="{low:.1%}" x2="{high:.1%}" y1="50%" y2="50%"/>'
        f'<circle cx="{rate.share:.1%}" cy="50%" r="4"/></svg>'
        f"<span>{_span(rate)}</span></span>"
    )
