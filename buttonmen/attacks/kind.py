"""The shape of a kind of attack. Power and Skill are inborn; skills bring the others."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from buttonmen.actions import Attack
from buttonmen.dice import Die


class Traits(NamedTuple):
    """What a die's skills, taken together, let it do as it lies."""

    attacks: frozenset["AttackKind"]
    shares: Sequence[int]  # what it may count as in a Skill attack, ascending


class Piece(NamedTuple):
    """A die, where it lies, and what it can do."""

    place: int
    die: Die
    traits: Traits


class AttackKind(ABC):
    """How values must line up. Which dice may take part has been settled before it is asked."""

    name: str
    inborn = False  # open to every die that no skill bars from it
    shape = "one die against one die"

    def fits(self, attackers: int, targets: int) -> bool:
        return attackers == targets == 1

    @abstractmethod
    def find(self, attackers: Sequence[Piece], targets: Sequence[Piece]) -> Iterator[Attack]:
        """Every such attack among these dice. There can be millions, so each comes when asked."""

    @abstractmethod
    def objection(self, attackers: Sequence[Piece], targets: Sequence[Piece]) -> str | None:
        """Why exactly these dice do not make such an attack, or None if they do."""


class OneOnOne(AttackKind):
    @abstractmethod
    def reaches(self, attacker: Die, target: Die) -> bool: ...

    @abstractmethod
    def shortfall(self, attacker: Die, target: Die) -> str:
        """Why it does not reach."""

    def find(self, attackers: Sequence[Piece], targets: Sequence[Piece]) -> Iterator[Attack]:
        for attacker in attackers:
            for target in targets:
                if self.reaches(attacker.die, target.die):
                    yield Attack((attacker.place,), (target.place,), self.name)

    def objection(self, attackers: Sequence[Piece], targets: Sequence[Piece]) -> str | None:
        attacker, target = attackers[0].die, targets[0].die
        return None if self.reaches(attacker, target) else self.shortfall(attacker, target)
