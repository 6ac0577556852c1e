from collections.abc import Iterator

from analysis.board.findings import Findings
from analysis.odds import Odds
from buttonmen import Position
from buttonmen.computer import appraise


def steps(position: Position) -> Iterator[tuple[Findings, float]]:
    moves = appraise(position, position.to_act[0])
    yield [(each.action, Odds(each.chance, each.exact)) for each in moves], 1
