"""Build a table of finished games, for search results and profiles."""

from collections.abc import Sequence
from operator import attrgetter

from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from buttonmen.formats import FORMATS
from stats.lookups.players import profile_url
from stats.search.queries import FoundGame, FoundSeat
from stats.tables import Column, Table


def games_table(
    name: str, title: str, games: Sequence[FoundGame], winners_first: bool = False
) -> Table:
    # Seen from the winner's side, a result is worth a column only if there is a draw to show.
    all_won = winners_first and all(found.outcome == "won" for found in games)
    columns = [
        Column(
            "date",
            "Finished",
            lambda found: timezone.localdate(found.finished_at),
            link=lambda found: reverse("game", args=[found.game]),
            tag=lambda found: "Private" if found.is_private else "",
            text=True,
        ),
        Column("game"),
        *_side_columns("side", "Winner" if all_won else "Player", "players", "buttons"),
        Column(
            "result",
            "" if all_won else "Result",
            attrgetter("outcome"),
            show=str.capitalize,
            text=True,
        ),
        *_side_columns("against", "Against", "opponents", "opposing_buttons"),
        Column("format", "Format", lambda found: FORMATS[found.format].title, text=True, wide=True),
        Column("rated", "Rated", lambda found: "Yes" if found.rated else "No", wide=True),
    ]
    empty = "No finished game matches. Try fewer filters."
    return Table(name, title, columns, games, prefix=f"{name}_", empty=empty)


def _side_columns(side: str, title: str, players: str, buttons: str) -> list[Column]:
    """Return one side's columns: one for the page, and two for the CSV."""
    of = attrgetter(side)
    return [
        Column(side, title, show=_player_links, text=True, in_csv=False),
        Column(players, value=lambda found: ", ".join(each.name for each in of(found))),
        Column(buttons, value=lambda found: ", ".join(e.button for e in of(found) if e.button)),
    ]


def _player_links(seats: Sequence[FoundSeat]) -> str:
    return format_html_join(
        "",
        '<div>{} <small class="faded">{}</small></div>',
        ((_player_link(each), each.button) for each in seats),
    )


def _player_link(seat: FoundSeat) -> str:
    if not seat.player:
        return seat.name
    return format_html('<a href="{}">{}</a>', profile_url(seat.player), seat.name)
