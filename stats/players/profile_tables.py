"""Build the tables and charts of a profile. Each reads one player's rows from an index."""

from typing import Any, NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from buttonmen.formats import FORMATS
from buttonmen.formats.duel import Duel
from games.models import Seat
from stats.charts import LineChart, Point
from stats.lookups.buttons import catalogue_buttons
from stats.models import ButtonTotal, Pool, Rating, Result
from stats.tables import Column, Table, rate_columns
from stats.win_rate import WinRate, percent

_COUNTS = {
    "games": Count("outcome"),
    "wins": Count("outcome", filter=Q(outcome=Seat.Result.WON)),
}


class ButtonRecord(NamedTuple):
    button: str
    slug: str  # empty if it has left the catalogue
    rate: WinRate
    site_win_rate: float | None


def public_results(player: Player) -> QuerySet[Result]:
    """Return the results on the player's public record, which is the same whoever is looking."""
    return Result.objects.filter(player=player, for_player=True, is_private=False)


def format_counts(results: QuerySet[Result]) -> list[Any]:
    """Return a dict of `format`, `games`, `wins` and `draws` for each format played."""
    draws = Count("outcome", filter=Q(outcome=Seat.Result.DRAWN))
    return list(results.values("format").annotate(**_COUNTS, draws=draws).order_by("format"))


def rating_chart(rating: Rating) -> LineChart:
    """Return a line chart of the rating's history."""
    points = [Point(timezone.localtime(when), value) for when, value in rating.points]
    table = Table(
        f"{rating.pool}-rating",
        f"Rating in {Pool(rating.pool).label.lower()}",
        [Column("when", "Date", lambda point: point.when.date()), Column("value", "Rating")],
        points[::-1],
        page_length=10,
        prefix=f"{rating.pool}_",
    )
    return LineChart(table, points, show="{:.0f}".format, reference=Rating.FIRST)


def format_table(name: str, title: str, results: QuerySet[Result], empty: str) -> Table:
    """Return a table of wins, losses and draws in each format."""
    games, wins, *rates = rate_columns(
        lambda row: WinRate(row["wins"], row["games"]), interval=False
    )
    columns = [
        Column("format", "Format", lambda row: FORMATS[row["format"]].title, text=True),
        games,
        wins,
        Column("losses", "Losses", lambda row: row["games"] - row["wins"] - row["draws"]),
        Column("draws", "Draws", wide=True),
        *rates,
    ]
    return Table(name, title, columns, format_counts(results), empty=empty)


def button_tables(player: Player) -> tuple[Table, Table]:
    """Return tables of the player's record with each button and against each.

    They count the same duels as the site's button statistics.
    """
    duels = public_results(player).filter(format=Duel.name, for_buttons=True)
    own, theirs = _rates(duels, "button"), _rates(duels, "opposing_button")
    played = [pk for pk in {*own, *theirs} if pk]
    buttons = catalogue_buttons().filter(pk__in=played).values_list("pk", "name", "slug")
    totals = ButtonTotal.objects.filter(format=Duel.name)
    won, lost = {}, {}
    for pk, games, wins, draws in totals.values_list("button", "games", "wins", "draws"):
        won[pk], lost[pk] = WinRate(wins, games).share, WinRate(games - wins - draws, games).share

    def records(
        side: str, rates: dict[int | None, WinRate], site: dict[int, float | None]
    ) -> list[ButtonRecord]:
        listed = [
            ButtonRecord(name, slug, rates[pk], site.get(pk))
            for pk, name, slug in buttons
            if pk in rates
        ]
        if len(listed) == len(rates):
            return listed
        return listed + _former_buttons(duels, side)

    return (
        _button_table("with", "With each button", records("button", own, won)),
        _button_table("against", "Against each button", records("opposing_button", theirs, lost)),
    )


def _rates(duels: QuerySet[Result], side: str) -> dict[int | None, WinRate]:
    """Return the win rates by button id. `side` is "button" or "opposing_button"."""
    rows: QuerySet[Result, Any] = duels.values(side).annotate(**_COUNTS)
    return {row[side]: WinRate(row["wins"], row["games"]) for row in rows}


def _former_buttons(duels: QuerySet[Result], side: str) -> list[ButtonRecord]:
    """Return the records of buttons that have left the catalogue, by the names they played as."""
    number = OuterRef("seat") if side == "button" else 1 - OuterRef("seat")
    seat = Seat.objects.filter(game=OuterRef("summary__game"), number=number).order_by()
    name = Subquery(seat.values_list(KT("stored_buttons__data__0__name")))
    former = duels.filter(**{f"{side}__set": None})
    rows: QuerySet[Result, Any] = former.values(name=name).annotate(**_COUNTS).order_by("name")
    return [ButtonRecord(row["name"], "", WinRate(row["wins"], row["games"]), None) for row in rows]


def _button_table(name: str, title: str, records: list[ButtonRecord]) -> Table:
    def link(row: ButtonRecord) -> str | None:
        return reverse("stats:button", args=[row.slug]) if row.slug else None

    columns = [
        Column("button", "Button", link=link, text=True),
        *rate_columns(interval=False),
        Column("site_win_rate", "Everyone", show=percent),
    ]
    empty = "No duel that counts for the buttons has finished yet."
    return Table(
        name, title, columns, records, sort="-games", page_length=10, prefix=f"{name}_", empty=empty
    )
