"""Build the tables and charts of the button statistics pages."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from games.models import Button
from stats.buttons import queries
from stats.buttons.queries import ButtonStats, NamedRate
from stats.charts import BarChart, HeatMap, LineChart, Point, rate_bar_chart
from stats.strengths.estimates import fitted_strengths, win_chance
from stats.tables import Column, Table, rate_columns
from stats.win_rate import WinRate, percent

MAX_BEST_OR_WORST = 6
MAX_HEAT_MAP_BUTTONS = 30

_name = attrgetter("name")


def button_url(row: ButtonStats | NamedRate) -> str:
    return reverse("stats:button", args=[row.slug])


def matchup_url(button: str, against: str) -> str:
    return f"{reverse('stats:matchups')}?{urlencode({'button': button, 'against': against})}"


def buttons_table(rows: list[ButtonStats], link_query: str = "") -> Table:
    has_strength = any(row.strength is not None for row in rows)
    columns = [
        Column("button", "Button", _name, text=True, link=lambda row: button_url(row) + link_query),
        Column("set", "Set", attrgetter("set_name"), text=True, wide=True),
        Column("format"),
        *rate_columns(),
        Column("strength", "Strength" * has_strength, show=percent),
        Column("popularity", "Popularity", show="{:.1%}".format, wide=True),
    ]
    empty = "No button has a counted game that fits. Loosen the filters, or play one."
    return Table("buttons", "Win rates of buttons", columns, rows, sort="-win_rate", empty=empty)


def win_rate_chart(
    name: str,
    title: str,
    heading: str,
    rows: list[NamedRate],
    link: Callable[[NamedRate], str] | None = None,
    unit: str = "game",
    empty: str = "Nothing to count yet.",
) -> BarChart:
    """Return a bar chart of named win rates, with its table."""
    first = Column(heading.lower(), heading, _name, text=True, link=link)
    columns = [first, *rate_columns(unit=f"{unit}s")]
    return rate_bar_chart(Table(name, title, columns, rows, prefix=f"{name}-", empty=empty), unit)


def monthly_chart(button: Button, format_name: str) -> LineChart:
    """Return a line chart of the button's win rate by month."""
    rows = queries.rates_by_month(button, format_name)
    month = Column("month", "Month", _name, show="{:%b %Y}".format, text=True)
    columns = [month, *rate_columns()]
    table = Table("months", "Win rate by month", columns, rows[::-1], prefix="months-")
    points = [Point(when, rate.wins / rate.games, *rate.interval) for when, rate, _ in rows]
    return LineChart(table, points, reference=0.5, dates="M Y")


def opponent_figures(button: Button) -> dict[str, Table | BarChart]:
    """Return charts of the button's best and worst opponents, and a table of all of them.

    The best and worst are chosen by their confidence intervals, and then listed by win rate.
    """
    rows = queries.rates_by_opponent(button)

    def link(row: NamedRate) -> str:
        return matchup_url(button.name, row.name)

    ahead = (row for row in rows if 2 * row.rate.wins > row.rate.games)
    behind = (row for row in rows if 2 * row.rate.wins < row.rate.games)
    best = sorted(ahead, key=lambda row: row.rate.confidently_best_first())[:MAX_BEST_OR_WORST]
    worst = sorted(behind, key=lambda row: row.rate.confidently_worst_first())[:MAX_BEST_OR_WORST]
    best.sort(key=lambda row: row.rate.highest_first())
    worst.sort(key=lambda row: (row.rate.share, -row.rate.games))
    columns = [Column("opponent", "Opponent", _name, text=True, link=link), *rate_columns()]
    return {
        "best": win_rate_chart(
            "best", "Best opponents", "Opponent", best, link, empty="It leads nobody yet."
        ),
        "worst": win_rate_chart(
            "worst", "Worst opponents", "Opponent", worst, link, empty="It trails nobody."
        ),
        "opponents": Table(
            "opponents", "Every opponent", columns, rows, sort="-games", page_length=20
        ),
    }


def round_charts(button: Button) -> list[BarChart]:
    """Return charts of rounds won by initiative and by die size, which vary between rounds."""
    turns = queries.rates_by_initiative(button)
    charts = [
        win_rate_chart("initiative", "Rounds won, by initiative", "Initiative", turns, unit="round")
    ]
    for die, rows in queries.rates_by_size(button).items():
        name = f"size-{die.replace('/', '-')}"
        charts.append(
            win_rate_chart(name, f"Rounds won, by size of {die}", "Size", rows, unit="round")
        )
    return [chart for chart in charts if chart]


class MatchUpRow(NamedTuple):
    button: str
    against: str
    estimate: float
    rate: WinRate


def heat_map(buttons: list[ButtonStats]) -> HeatMap:
    """Return a heat map of match-ups among the most played of these buttons, strongest first."""
    fitted = fitted_strengths(each.pk for each in buttons)
    known = sorted((each for each in buttons if each.pk in fitted), key=lambda b: -b.rate.games)
    drawn = sorted(known[:MAX_HEAT_MAP_BUTTONS], key=lambda each: -fitted[each.pk])
    head_to_head = queries.head_to_head_rates([each.pk for each in drawn])
    shares = [
        [
            None if row is column else win_chance(fitted[row.pk], fitted[column.pk])
            for column in drawn
        ]
        for row in drawn
    ]
    pairings = [
        MatchUpRow(row.name, column.name, share, head_to_head.get((row.pk, column.pk), WinRate()))
        for row, line in zip(drawn, shares, strict=True)
        for column, share in zip(drawn, line, strict=True)
        if share is not None
    ]
    columns = [
        Column("button", "Button", text=True),
        Column("against", "Against", text=True, link=lambda row: matchup_url(*row[:2])),
        Column("estimate", "Estimate", show=percent),
        *rate_columns(interval=False),
    ]
    empty = "The map appears soon after two of its buttons have played counted duels."
    table = Table("match-ups", "Match-ups", columns, pairings, prefix="map-", empty=empty)
    return HeatMap(table, [each.name for each in drawn], shares)
