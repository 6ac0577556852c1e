"""The tie-breaks that separate players who are level on points."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class Score(NamedTuple):
    """The points that a player scored against one opponent."""

    opponent: int
    points: float


# Given a player's scores, everyone's points, and the players with whom they are still level.
Measure = Callable[[Sequence[Score], Mapping[int, float], set[int]], float]


class TieBreak(NamedTuple):
    name: str
    sentence: str
    measure: Measure


def _head_to_head(scores: Sequence[Score], points: Mapping[int, float], level: set[int]) -> float:
    return sum(score.points for score in scores if score.opponent in level)


def _buchholz(scores: Sequence[Score], points: Mapping[int, float], level: set[int]) -> float:
    return sum(points[score.opponent] for score in scores)


def _sonneborn_berger(
    scores: Sequence[Score], points: Mapping[int, float], level: set[int]
) -> float:
    return sum(score.points * points[score.opponent] for score in scores)


HEAD_TO_HEAD = TieBreak(
    "Head to head", "The points that you took from the players level with you.", _head_to_head
)
BUCHHOLZ = TieBreak("Buchholz", "The points of all your opponents, added up.", _buchholz)
SONNEBORN_BERGER = TieBreak(
    "Sonneborn-Berger",
    "The points of the opponents you beat, and half the points of those you drew with.",
    _sonneborn_berger,
)
