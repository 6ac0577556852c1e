"""The tables and charts of a profile. Each reads one player's rows from an index."""

from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet
from django.urls import reverse

from accounts.models import Player
from buttonmen.formats import FORMATS
from buttonmen.formats.duel import Duel
from games.models import Button, Seat
from stats.charts import Line, Point
from stats.models import ButtonTotal, Pool, Rating, Result
from stats.rates import Rate, percent
from stats.tables import Column, Table, rate_columns

_COUNTS = {
    "games": Count("outcome"),
    "wins": Count("outcome", filter=Q(outcome=Seat.Result.WON)),
}


class ButtonRecord(NamedTuple):
    button: str
    slug: str
    rate: Rate
    site_win_rate: float | None


def results_of(player: Player) -> QuerySet[Result]:
    return Result.objects.filter(player=player, for_player=True)


def format_counts(results: QuerySet[Result]) -> list[Any]:
    """For each format played, a dict of its `format`, `games`, `wins` and `draws`."""
    draws = Count("outcome", filter=Q(outcome=Seat.Result.DRAWN))
    return list(results.values("format").annotate(**_COUNTS, draws=draws).order_by("format"))


def history(rating: Rating) -> Line:
    points = [Point(when, value) for when, value in rating.points]
    table = Table(
        f"{rating.pool}-rating",
        f"Rating in {Pool(rating.pool).label.lower()}",
        [Column("when", "Date", lambda point: point.when.date()), Column("value", "Rating")],
        points[::-1],
        page_length=10,
        prefix=f"{rating.pool}_",
    )
    return Line(table, points, show="{:.0f}".format, reference=Rating.FIRST)


def by_format(name: str, title: str, results: QuerySet[Result], empty: str) -> Table:
    games, wins, *rates = rate_columns(lambda row: Rate(row["wins"], row["games"]), interval=False)
    columns = [
        Column("format", "Format", lambda row: FORMATS[row["format"]].title, text=True),
        games,
        wins,
        Column("losses", "Losses", lambda row: row["games"] - row["wins"] - row["draws"]),
        Column("draws", "Draws", wide=True),
        *rates,
    ]
    return Table(name, title, columns, format_counts(results), empty=empty)


def by_button(player: Player) -> tuple[Table, Table]:
    """With each button and against each, in the same duels that the site's figures count."""
    duels = results_of(player).filter(format=Duel.name, for_buttons=True)
    own, theirs = _rates(duels, "button"), _rates(duels, "opposing_button")
    buttons = Button.objects.filter(pk__in={*own, *theirs}).values_list("pk", "name", "slug")
    totals = ButtonTotal.objects.filter(format=Duel.name)
    won, lost = {}, {}
    for pk, games, wins, draws in totals.values_list("button", "games", "wins", "draws"):
        won[pk], lost[pk] = Rate(wins, games).share, Rate(games - wins - draws, games).share

    def records(rates: dict[int, Rate], site: dict[int, float | None]) -> list[ButtonRecord]:
        return [
            ButtonRecord(name, slug, rates[pk], site.get(pk))
            for pk, name, slug in buttons
            if pk in rates
        ]

    return (
        _button_table("with", "With each button", records(own, won)),
        _button_table("against", "Against each button", records(theirs, lost)),
    )


def _rates(duels: QuerySet[Result], side: str) -> dict[int, Rate]:
    rows: QuerySet[Result, Any] = duels.values(side).annotate(**_COUNTS)
    return {row[side]: Rate(row["wins"], row["games"]) for row in rows if row[side]}


def _button_table(name: str, title: str, records: list[ButtonRecord]) -> Table:
    columns = [
        Column(
            "button", "Button", link=lambda row: reverse("stats:button", args=[row.slug]), text=True
        ),
        *rate_columns(interval=False),
        Column("site_win_rate", "Everyone", show=percent),
    ]
    empty = "No duel that counts for the buttons has finished yet."
    return Table(
        name, title, columns, records, sort="-games", page_length=10, prefix=f"{name}_", empty=empty
    )
