"""The table columns that show a `WinRate`."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.utils.safestring import mark_safe

from stats.tables.columns import Column
from stats.win_rate import WinRate, percent


def rate_columns(
    rate: Callable[[Any], WinRate] = attrgetter("rate"), unit: str = "games", interval: bool = True
) -> list[Column]:
    """Return columns for games, wins, the win rate and its interval.

    Of equal rates, the one from more games sorts first.
    """

    def by_share(row: Any, descending: bool) -> tuple[float | None, int]:
        return rate(row).share, rate(row).games if descending else -rate(row).games

    def by_interval(row: Any, descending: bool) -> float:
        """Put the surest winners first, or the surest losers."""
        return rate(row).low if descending else rate(row).high

    return [
        Column(unit, unit.capitalize(), lambda row: rate(row).games),
        Column("wins", "Wins", lambda row: rate(row).wins),
        Column(
            "win_rate",
            "Win rate",
            lambda row: rate(row).share,
            show=percent,
            order=by_share,
            note=(lambda row: _interval_text(rate(row))) if interval else None,
        ),
        Column(
            "interval",
            "95% interval" * interval,
            lambda row: rate(row) if rate(row).games else None,
            show=_interval_svg,
            wide=True,
            in_csv=False,
            order=by_interval,
        ),
        Column("low_95", value=lambda row: rate(row).low),
        Column("high_95", value=lambda row: rate(row).high),
    ]


def _interval_text(rate: WinRate) -> str:
    return f"{rate.low * 100:.0f}\N{EN DASH}{rate.high:.0%}"


def _interval_svg(rate: WinRate) -> str:
    low, high = rate.interval
    return mark_safe(  # it holds only numbers
        '<span class="whisker"><svg aria-hidden="true">'
        '<line class="even" x1="50%" x2="50%" y2="100%"/>'
        f'<line class="span" x1="{low:.1%}" x2="{high:.1%}" y1="50%" y2="50%"/>'
        f'<circle cx="{rate.share:.1%}" cy="50%" r="4"/></svg>'
        f"<span>{_interval_text(rate)}</span></span>"
    )
