"""Rank the moves of an analysis board position. This runs in the child process."""

from collections.abc import Iterator

from analysis.board.results import RankedMoves
from buttonmen import Position
from buttonmen.computer import appraise
from games.computer.odds import Odds


def rank_moves(position: Position) -> Iterator[tuple[RankedMoves, float]]:
    """Yield every move with its chance of winning, best first, in a single step."""
    moves = appraise(position, position.to_act[0])
    yield [(each.action, Odds(each.chance, each.exact)) for each in moves], 1
