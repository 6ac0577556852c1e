"""Build the leaderboard tables: the best ratings of all time, and a month's biggest gains."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.db.models import Exists, F, OuterRef, Q

from accounts.portraits.addresses import portrait_urls
from stats.lookups.players import profile_url
from stats.models import PlayerMonth, Pool, Rating
from stats.tables import Column, Table

MAX_PLACES = 100
ACTIVE_HUMANS = Q(player__is_active=True, player__is_bot=False)

Row = dict[str, Any]


def all_time_table(pool: Pool) -> Table:
    """Return the table of the highest ratings.

    Provisional ratings come last and have no rank, so that a lucky start cannot top the list.
    """
    ratings = Rating.objects.filter(ACTIVE_HUMANS, pool=pool).order_by("-rating", "pk")
    rows = ratings.values(
        "player", "rating", "games", "wins", "provisional", name=F("player__username")
    )
    leaders = _ranked(list(rows.filter(provisional=False)[:MAX_PLACES]), "rating")
    newcomers = rows.filter(provisional=True)[: MAX_PLACES - len(leaders)]
    return _leaderboard_table(
        "leaderboard",
        f"{pool.label}, all time",
        Column("rating", "Rating", show=str),
        [*leaders, *newcomers],
        "Nobody has a rating here yet. One rated game gives you one.",
    )


def monthly_table(pool: Pool, month: date) -> Table:
    """Return the table of the biggest rating gains in a month."""
    provisional = Rating.objects.filter(pool=pool, player=OuterRef("player"), provisional=True)
    rows = (
        PlayerMonth.objects.filter(ACTIVE_HUMANS, pool=pool, month=month)
        .order_by("-change", "-wins", "pk")
        .values("player", "change", "games", "wins", name=F("player__username"))
        .annotate(provisional=Exists(provisional))
    )
    return _leaderboard_table(
        "monthly",
        f"{pool.label}, {month:%B %Y}",
        Column("change", "Gain", show="{:+}".format),
        _ranked(list(rows[:MAX_PLACES]), "change"),
        "No rated game has finished in this month.",
    )


def _ranked(rows: Sequence[Any], by: str) -> list[Row]:
    """Add a rank to each of the sorted rows. Equal figures share a rank."""
    figures = [row[by] for row in rows]
    return [row | {"rank": figures.index(row[by]) + 1} for row in rows]


def _leaderboard_table(
    name: str, title: str, figure: Column, rows: Sequence[Any], empty: str
) -> Table:
    def marked(row: Row) -> str:
        return figure.show(figure.of(row)) + "?" * bool(row["provisional"])

    portraits = portrait_urls(row["player"] for row in rows)
    columns = [
        Column("rank", "Rank", lambda row: row.get("rank")),
        Column(
            "player",
            "Player",
            lambda row: row["name"],
            link=lambda row: profile_url(row["name"]),
            portrait=lambda row: portraits[row["player"]],
            text=True,
        ),
        Column("marked", figure.title, marked, in_csv=False),
        Column(figure.key),
        Column("provisional"),
        Column("games", "Games"),
        Column("wins", "Wins"),
    ]
    return Table(name, title, columns, rows, page_length=25, prefix=f"{name}_", empty=empty)
