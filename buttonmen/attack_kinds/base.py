"""The shape of a kind of attack. Power and Skill are inborn; skills bring the others."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from buttonmen.actions import Attack
from buttonmen.dice import Die


class DieTraits(NamedTuple):
    """What a die's skills, taken together, let it do as it lies."""

    attacks: frozenset["AttackKind"]
    exposed_to: frozenset["AttackKind"]
    shares: Sequence[int]  # what it may count as in a Skill attack, ascending
    gifts: Sequence[int]  # the amounts of help that it can give, ascending from 0; or none
    optional: bool
    names_size: bool


class PlacedDie(NamedTuple):
    """A die, where it lies, and what it can do."""

    place: int
    die: Die
    traits: DieTraits


PlacedDice = Sequence[PlacedDie]


class ProposedAttack(NamedTuple):
    """An attack as a player has named it."""

    attackers: PlacedDice
    targets: PlacedDice
    attack: Attack
    help: int = 0  # from Fire dice


class AttackKind(ABC):
    """How values must line up. Which dice may take part has been settled before it is asked."""

    name: str
    shape = "one die against one die"
    inborn = False  # open to every die that no skill bars from it
    takes_help = False
    sure = True  # its targets are captured whatever is rolled
    in_pairs = False  # each attacker has a target of its own

    def fits(self, attackers: int, targets: int) -> bool:
        return attackers == targets == 1

    def at_hand(self, attackers: PlacedDice, targets: PlacedDice) -> bool:
        """Whether it is worth considering among these dice at all."""
        return True

    def unknown(self) -> str:
        """What to tell a player whose die does not have this kind of attack."""
        return f"That die cannot make {self.name} attacks."

    @abstractmethod
    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        """Every such attack among these dice. There can be millions, so each comes when asked.

        Those that need help from `donors` are included, without saying how much.
        """

    @abstractmethod
    def objection(self, blow: ProposedAttack) -> str | None:
        """Why this is not such an attack, or None if it is."""

    def enough(self, blow: ProposedAttack, amounts: Sequence[int]) -> list[int]:
        """The amounts of help, among these, with which it would be such an attack."""
        return [help for help in amounts if not self.objection(blow._replace(help=help))]

    def __repr__(self) -> str:
        return type(self).__name__
