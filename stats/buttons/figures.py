"""The tables and charts of the buttons' pages."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from games.models import Button
from stats.buttons import records
from stats.buttons.records import Record, Standing
from stats.charts import Bars, HeatMap, Line, Point, rate_bars
from stats.rates import Rate, percent
from stats.strength import expected, strengths
from stats.tables import Column, Table, rate_columns

EXTREMES = 6
WIDEST_HEAT_MAP = 30

_name = attrgetter("name")


def button_address(row: Standing | Record) -> str:
    return reverse("stats:button", args=[row.slug])


def matchup_address(button: str, against: str) -> str:
    return f"{reverse('stats:matchups')}?{urlencode({'button': button, 'against': against})}"


def buttons_table(rows: list[Standing], link_query: str = "") -> Table:
    has_strength = any(row.strength is not None for row in rows)
    columns = [
        Column(
            "button", "Button", _name, text=True, link=lambda row: button_address(row) + link_query
        ),
        Column("set", "Set", attrgetter("set_name"), text=True, wide=True),
        Column("format"),
        *rate_columns(),
        Column("strength", "Strength" * has_strength, show=percent),
        Column("popularity", "Popularity", show="{:.1%}".format, wide=True),
    ]
    empty = "No button has a counted game that fits. Loosen the filters, or play one."
    return Table("buttons", "Win rates of buttons", columns, rows, sort="-win_rate", empty=empty)


def bars(
    name: str,
    title: str,
    heading: str,
    rows: list[Record],
    link: Callable[[Record], str] | None = None,
    unit: str = "game",
    empty: str = "Nothing to count yet.",
) -> Bars:
    first = Column(heading.lower(), heading, _name, text=True, link=link)
    columns = [first, *rate_columns(unit=f"{unit}s")]
    return rate_bars(Table(name, title, columns, rows, prefix=f"{name}-", empty=empty), unit)


def over_time(button: Button, format_name: str) -> Line:
    rows = records.months(button, format_name)
    month = Column("month", "Month", _name, show="{:%b %Y}".format, text=True)
    columns = [month, *rate_columns()]
    table = Table("months", "Win rate by month", columns, rows[::-1], prefix="months-")
    points = [Point(when, rate.wins / rate.games, *rate.interval) for when, rate, _ in rows]
    return Line(table, points, reference=0.5, dates="M Y")


def against_each(button: Button) -> dict[str, Table | Bars]:
    """Best and worst are chosen by what is sure, and then listed in order of win rate."""
    rows = records.opponents(button)

    def link(row: Record) -> str:
        return matchup_address(button.name, row.name)

    ahead = (row for row in rows if 2 * row.rate.wins > row.rate.games)
    behind = (row for row in rows if 2 * row.rate.wins < row.rate.games)
    best = sorted(ahead, key=lambda row: row.rate.surely_best())[:EXTREMES]
    worst = sorted(behind, key=lambda row: row.rate.surely_worst())[:EXTREMES]
    best.sort(key=lambda row: row.rate.highest_first())
    worst.sort(key=lambda row: (row.rate.share, -row.rate.games))
    columns = [Column("opponent", "Opponent", _name, text=True, link=link), *rate_columns()]
    return {
        "best": bars(
            "best", "Best opponents", "Opponent", best, link, empty="It leads nobody yet."
        ),
        "worst": bars(
            "worst", "Worst opponents", "Opponent", worst, link, empty="It trails nobody."
        ),
        "opponents": Table(
            "opponents", "Every opponent", columns, rows, sort="-games", page_length=20
        ),
    }


def splits(button: Button) -> list[Bars]:
    """Initiative and sizes change from round to round, so these count rounds."""
    turns = records.initiative(button)
    charts = [bars("initiative", "Rounds won, by initiative", "Initiative", turns, unit="round")]
    for die, rows in records.sizes(button).items():
        name = f"size-{die.replace('/', '-')}"
        charts.append(bars(name, f"Rounds won, by size of {die}", "Size", rows, unit="round"))
    return [chart for chart in charts if chart]


class Pairing(NamedTuple):
    button: str
    against: str
    estimate: float
    rate: Rate


def heat_map(buttons: list[Standing]) -> HeatMap:
    """The most played of these buttons, strongest first."""
    fitted = strengths(each.pk for each in buttons)
    known = sorted((each for each in buttons if each.pk in fitted), key=lambda b: -b.rate.games)
    drawn = sorted(known[:WIDEST_HEAT_MAP], key=lambda each: -fitted[each.pk])
    met = records.meetings([each.pk for each in drawn])
    shares = [
        [None if row is column else expected(fitted[row.pk], fitted[column.pk]) for column in drawn]
        for row in drawn
    ]
    pairings = [
        Pairing(row.name, column.name, share, met.get((row.pk, column.pk), Rate()))
        for row, line in zip(drawn, shares, strict=True)
        for column, share in zip(drawn, line, strict=True)
        if share is not None
    ]
    columns = [
        Column("button", "Button", text=True),
        Column("against", "Against", text=True, link=lambda row: matchup_address(*row[:2])),
        Column("estimate", "Estimate", show=percent),
        *rate_columns(interval=False),
    ]
    empty = "The map appears soon after two of its buttons have played counted duels."
    table = Table("match-ups", "Match-ups", columns, pairings, prefix="map-", empty=empty)
    return HeatMap(table, [each.name for each in drawn], shares)
