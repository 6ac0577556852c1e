from collections.abc import Iterator

from analysis.board.results import RankedMoves
from buttonmen import Position
from buttonmen.computer import appraise
from games.computer.odds import Odds


def rank_moves(position: Position) -> Iterator[tuple[RankedMoves, float]]:
    moves = appraise(position, position.to_act[0])
    yield [(each.action, Odds(each.chance, each.exact)) for each in moves], 1
