"""The dice that illustrate the rules. The tests play each example through the real ones."""

from typing import NamedTuple

from buttonmen.dice import Die, Row
from buttonmen.questions import die_score
from buttonmen.words import points


class Strike(NamedTuple):
    kind: str
    attackers: Row
    target: Die
    is_legal: bool = True


class Deal(NamedTuple):
    """Both players' dice."""

    yours: Row
    theirs: Row


class Tally(NamedTuple):
    """One player's dice at the end of a round."""

    captured: Row
    kept: Row = ()

    @property
    def working(self) -> str:
        return " + ".join(map(points, self._halves))

    @property
    def total(self) -> str:
        return points(sum(self._halves))

    @property
    def _halves(self) -> list[int]:
        captured = [die_score(die, captured=True) for die in self.captured]
        return captured + [die_score(die, captured=False) for die in self.kept]


def _d(size: int, showing: int = 0) -> Die:
    return Die((size,), showing)


STRIKES = {
    "power": Strike("Power", (_d(12, 9),), _d(20, 7)),
    "too_weak": Strike("Power", (_d(20, 3),), _d(6, 4), is_legal=False),
    "skill": Strike("Skill", (_d(4, 3), _d(6, 5)), _d(10, 8)),
    "too_much": Strike("Skill", (_d(4, 3), _d(6, 5)), _d(12, 7), is_legal=False),
}

OPENING = Deal((_d(4, 1), _d(10, 3), _d(12, 11)), (_d(6, 1), _d(8, 4), _d(20, 6)))

PUZZLE = Deal((_d(4, 2), _d(10, 4), _d(12, 7)), (_d(8, 5), _d(12, 9), _d(20, 13)))
SOLUTIONS = (
    Strike("Power", (_d(12, 7),), _d(8, 5)),
    Strike("Skill", (_d(4, 2), _d(12, 7)), _d(12, 9)),
    Strike("Skill", (_d(4, 2), _d(10, 4), _d(12, 7)), _d(20, 13)),
)

YOUR_TALLY = Tally(captured=(_d(6), _d(8), _d(20)), kept=(_d(12),))
THEIR_TALLY = Tally(captured=(_d(4), _d(10)))
