"""The table of a Swiss or a round robin. With a cell for each opponent, it is a cross-table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from buttonmen.english import format_points
from tournaments.models import Match
from tournaments.pairing import Outcome
from tournaments.queries.overview import MatchSide, MatchSummary, Overview
from tournaments.web.match_cards import DEPARTURE_LABELS, game_url

_MARKS = {"won": "1", "drawn": "½", "lost": "0"}
_FORFEITS = (Match.Ending.TIMED_OUT, Match.Ending.WALKOVER)


class Cell(NamedTuple):
    look: str = ""
    mark: str = ""
    url: str = ""


class TableRow(NamedTuple):
    place: str
    name: str
    gone: str
    is_viewer: bool
    points: str
    record: str
    cells: list[Cell]
    tie_breaks: list[str]


def initials(tie_break: str) -> str:
    return "".join(re.findall(r"\b\w", tie_break)).upper()


def table_rows(overview: Overview, viewer: int | None, *, crossed: bool) -> Iterator[TableRow]:
    cells = dict(_cross_table_cells(overview)) if crossed else {}
    columns = [row.entrant.id for row in overview.standings] if crossed else []
    for number, row in enumerate(overview.standings, 1):
        who = row.entrant
        yield TableRow(
            place=str(row.place) if row.place == number else "=",
            name=who.name,
            gone=DEPARTURE_LABELS.get(who.status, ""),
            is_viewer=who.seed == viewer,
            points=format_points(int(2 * row.points)),
            record=f"{row.won}\N{EN DASH}{row.drawn}\N{EN DASH}{row.lost}",
            cells=[
                cells.get((who.id, other), Cell("self" * (other == who.id))) for other in columns
            ],
            tie_breaks=[f"{each:.10g}" for each in row.tie_breaks],
        )


def _cross_table_cells(overview: Overview) -> Iterator[tuple[tuple[int, int], Cell]]:
    for round in overview.rounds:
        for bout in round.matches:
            if bout.first and bout.second:
                url = game_url(bout)
                for own, other in (bout.first, bout.second), (bout.second, bout.first):
                    yield (
                        (own.entrant.id, other.entrant.id),
                        Cell(*_cell_style_and_mark(bout, own, other), url),
                    )


def _cell_style_and_mark(bout: MatchSummary, own: MatchSide, other: MatchSide) -> tuple[str, str]:
    if bout.outcome == Outcome.PENDING:
        return "live", f"{own.wins}\N{EN DASH}{other.wins}"
    if not own.result:
        return "", "off"
    return own.result, _MARKS[own.result] + "F" * (bout.ending in _FORFEITS)
