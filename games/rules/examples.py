"""The dice that illustrate the rules. The tests play each example through the real ones."""

from typing import NamedTuple

from buttonmen.dice import Die, Row
from buttonmen.questions import die_score
from buttonmen.words import points
from games.rules.diagrams import Seating


class Strike(NamedTuple):
    kind: str
    attackers: Row
    target: Die
    is_legal: bool = True


class Scene(NamedTuple):
    """One seat's move on another, at a table of more than two."""

    seating: Seating
    seat: int
    verb: str
    other: int
    attackers: Row
    target: Die

    @property
    def arrow(self) -> tuple[complex, complex]:
        return self.seating.arrow(self.seat, self.other)

    @property
    def caption(self) -> str:
        players = self.seating.players
        return f"{players[self.seat].name} {self.verb} {players[self.other].name}"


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

FOUR = Seating("tag-team", 4)
SIX = Seating("tag-team", 6)
FIVE = Seating("fifth-wheel", 5)
EIGHT = Seating("chaos", 8, ring=(0, 3))

PIN = Scene(FOUR, 0, "pins", 1, (_d(12, 9),), _d(8, 6))
TAG = Scene(FOUR, 2, "tags", 0, (_d(4, 2), _d(10, 5)), _d(12, 7))
PUNK = Scene(FOUR, 2, "punks", 3, (_d(6, 4), _d(10, 8)), _d(20, 12))
REGAINED = _d(20, 17)

REFEREE_PUNKS = Scene(FIVE, 4, "punks", 3, (_d(4, 1), _d(8, 5)), _d(10, 6))
REFEREE_FALLS = Scene(FIVE, 0, "knocks out", 4, (_d(20, 14),), _d(8, 3))
FREE_FOR_ALL = Scene(FIVE, 2, "attacks", 1, (_d(10, 9),), _d(12, 4))

CHAOS_TAG = Scene(EIGHT, 6, "tags", 0, (_d(6, 3), _d(8, 8)), _d(20, 11))
CHAOS_WIN = Scene(EIGHT._replace(ring=(6, 3)), 6, "beats", 3, (_d(8, 7),), _d(6, 2))

KNOCKOUT = Strike("Power", (_d(10, 8),), _d(12, 5))
NEWCOMER = Deal(yours=(_d(4, 1), _d(10, 3)), theirs=(_d(6, 4), _d(8, 6), _d(12, 9), _d(20, 15)))
