"""The example attacks, rolls and scores on the rules pages. Tests check them against the core."""

from typing import NamedTuple

from buttonmen.dice import Die, Row
from buttonmen.die_properties import die_score
from buttonmen.english import format_points
from games.web.rules.ring_diagrams import RingDiagram


class AttackExample(NamedTuple):
    kind: str
    attackers: Row
    target: Die
    is_legal: bool = True


class RingMoveExample(NamedTuple):
    """One seat's move on another, in a game for more than two."""

    seating: RingDiagram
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


class DiceExample(NamedTuple):
    """Both players' rolled dice."""

    yours: Row
    theirs: Row


class ScoreExample(NamedTuple):
    """One player's captured and kept dice at the end of a round."""

    captured: Row
    kept: Row = ()

    @property
    def working(self) -> str:
        """Return the score as a sum in text, with a term for each die."""
        return " + ".join(map(format_points, self._halves))

    @property
    def total(self) -> str:
        return format_points(sum(self._halves))

    @property
    def _halves(self) -> list[int]:
        """Return each die's score in half points."""
        captured = [die_score(die, captured=True) for die in self.captured]
        return captured + [die_score(die, captured=False) for die in self.kept]


def _die(size: int, showing: int = 0) -> Die:
    return Die((size,), showing)


ATTACK_EXAMPLES = {
    "power": AttackExample("Power", (_die(12, 9),), _die(20, 7)),
    "too_weak": AttackExample("Power", (_die(20, 3),), _die(6, 4), is_legal=False),
    "skill": AttackExample("Skill", (_die(4, 3), _die(6, 5)), _die(10, 8)),
    "too_much": AttackExample("Skill", (_die(4, 3), _die(6, 5)), _die(12, 7), is_legal=False),
}

OPENING = DiceExample(
    (_die(4, 1), _die(10, 3), _die(12, 11)), (_die(6, 1), _die(8, 4), _die(20, 6))
)

PUZZLE = DiceExample(
    (_die(4, 2), _die(10, 4), _die(12, 7)), (_die(8, 5), _die(12, 9), _die(20, 13))
)
SOLUTIONS = (
    AttackExample("Power", (_die(12, 7),), _die(8, 5)),
    AttackExample("Skill", (_die(4, 2), _die(12, 7)), _die(12, 9)),
    AttackExample("Skill", (_die(4, 2), _die(10, 4), _die(12, 7)), _die(20, 13)),
)

YOUR_TALLY = ScoreExample(captured=(_die(6), _die(8), _die(20)), kept=(_die(12),))
THEIR_TALLY = ScoreExample(captured=(_die(4), _die(10)))

FOUR = RingDiagram("tag-team", 4)
SIX = RingDiagram("tag-team", 6)
FIVE = RingDiagram("fifth-wheel", 5)
EIGHT = RingDiagram("chaos", 8, ring=(0, 3))

PIN = RingMoveExample(FOUR, 0, "pins", 1, (_die(12, 9),), _die(8, 6))
TAG = RingMoveExample(FOUR, 2, "tags", 0, (_die(4, 2), _die(10, 5)), _die(12, 7))
PUNK = RingMoveExample(FOUR, 2, "punks", 3, (_die(6, 4), _die(10, 8)), _die(20, 12))
REGAINED = _die(20, 17)

REFEREE_PUNKS = RingMoveExample(FIVE, 4, "punks", 3, (_die(4, 1), _die(8, 5)), _die(10, 6))
REFEREE_FALLS = RingMoveExample(FIVE, 0, "knocks out", 4, (_die(20, 14),), _die(8, 3))
FREE_FOR_ALL = RingMoveExample(FIVE, 2, "attacks", 1, (_die(10, 9),), _die(12, 4))

CHAOS_TAG = RingMoveExample(EIGHT, 6, "tags", 0, (_die(6, 3), _die(8, 8)), _die(20, 11))
CHAOS_WIN = RingMoveExample(EIGHT._replace(ring=(6, 3)), 6, "beats", 3, (_die(8, 7),), _die(6, 2))

KNOCKOUT = AttackExample("Power", (_die(10, 8),), _die(12, 5))
NEWCOMER = DiceExample(
    yours=(_die(4, 1), _die(10, 3)), theirs=(_die(6, 4), _die(8, 6), _die(12, 9), _die(20, 15))
)
