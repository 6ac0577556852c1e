"""Present the standings of a Swiss or a round robin, which is shown as a cross-table."""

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
    """One player's result against one opponent, in a cross-table."""

    look: str = ""
    mark: str = ""
    url: str = ""


class TableRow(NamedTuple):
    place: str
    player_id: int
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
    """Yield a row for each player, with a cell for each opponent if `crossed`."""
    cells = dict(_cross_table_cells(overview)) if crossed else {}
    columns = [row.entrant.id for row in overview.standings] if crossed else []
    for number, row in enumerate(overview.standings, 1):
        entrant = row.entrant
        yield TableRow(
            place=str(row.place) if row.place == number else "=",
            player_id=entrant.id,
            name=entrant.name,
            gone=DEPARTURE_LABELS.get(entrant.status, ""),
            is_viewer=entrant.seed == viewer,
            points=format_points(int(2 * row.points)),
            record=f"{row.won}\N{EN DASH}{row.drawn}\N{EN DASH}{row.lost}",
            cells=[
                cells.get((entrant.id, other), Cell("self" * (other == entrant.id)))
                for other in columns
            ],
            tie_breaks=[f"{each:.10g}" for each in row.tie_breaks],
        )


def _cross_table_cells(overview: Overview) -> Iterator[tuple[tuple[int, int], Cell]]:
    """Yield the cell for each player against each opponent, keyed by their two ids."""
    for round in overview.rounds:
        for match in round.matches:
            if match.first and match.second:
                url = game_url(match)
                for own, other in (match.first, match.second), (match.second, match.first):
                    yield (
                        (own.entrant.id, other.entrant.id),
                        Cell(*_cell_style_and_mark(match, own, other), url),
                    )


def _cell_style_and_mark(match: MatchSummary, own: MatchSide, other: MatchSide) -> tuple[str, str]:
    if match.outcome == Outcome.PENDING:
        return "live", f"{own.wins}\N{EN DASH}{other.wins}"
    if not own.result:
        return "", "off"
    return own.result, _MARKS[own.result] + "F" * (match.ending in _FORFEITS)
