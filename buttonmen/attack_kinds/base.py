"""The base class of the kinds of attack, and the types that its methods take.

Every die has Power and Skill attacks; skills bring the others.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from buttonmen.actions import Attack
from buttonmen.dice import Die


class DieTraits(NamedTuple):
    """What a die's skills, taken together, let it do at its current value."""

    attacks: frozenset["AttackKind"]
    exposed_to: frozenset["AttackKind"]
    addends: Sequence[int]  # what it may count as in a Skill attack, ascending
    help_amounts: Sequence[int]  # the amounts of help that it can give, ascending from 0; or none
    optional: bool
    needs_size: bool
    attacked_last: str  # why it is safe while another die can be attacked; or empty
    target_rules: frozenset[Callable[[int], int]]  # what it makes its targets count as


class PlacedDie(NamedTuple):
    """An attacker or a target, with its place in the row and its traits.

    A kind of attack compares `value`, never `die.value`, which is only the face.
    """

    place: int
    die: Die
    traits: DieTraits
    value: int  # what it counts as: as an attacker in the mover's row, as a target in the other

    @property
    def shows(self) -> str:
        """Its value for an error message: "shows 5", or "counts as 7" if that is not its face."""
        return f"{'shows' if self.value == self.die.value else 'counts as'} {self.value}"


PlacedDice = Sequence[PlacedDie]


def seen_by(attackers: PlacedDice, targets: PlacedDice) -> PlacedDice:
    """Return the targets at the values that they have against these attackers."""
    for rule in {rule for attacker in attackers for rule in attacker.traits.target_rules}:
        targets = [target._replace(value=rule(target.value)) for target in targets]
    return targets


def borrowed_and_target(pair: PlacedDice) -> tuple[PlacedDie, PlacedDie]:
    """Return which of two opposing dice is borrowed, and which is the target: the higher."""
    borrowed, target = sorted(pair, key=lambda placed: (placed.die.value, placed.place))
    return borrowed, target


class ProposedAttack(NamedTuple):
    """An attack that a player has asked for, with its dice looked up, not yet validated."""

    attackers: PlacedDice
    targets: PlacedDice
    attack: Attack
    help: int = 0  # from Fire dice


class AttackKind(ABC):
    """A rule for how attackers' and targets' values must match.

    The caller has already checked which dice may take part.
    """

    name: str
    shape = "one die against one die"
    innate = False  # open to every die that no skill bars from it
    takes_help = False
    sure = True  # its targets are captured whatever is rolled
    compares = True  # it goes by the values that the dice have when it is made
    in_pairs = False  # each attacker has a target of its own
    borrows = False  # of its two opposing dice, one joins the attack and only the other is a target
    optional = False  # having one never forbids a pass
    is_limited = False  # it can be made only so many times in a game

    @property
    def counts_as(self) -> str:
        """The name of the kind that other skills and specials take it for."""
        return self.name

    def fits(self, attackers: int, targets: int) -> bool:
        """Return True if this kind allows so many attackers and targets."""
        return attackers == targets == 1

    def is_applicable(self, attackers: PlacedDice, targets: PlacedDice) -> bool:
        """Return True if this kind is worth considering among these dice at all."""
        return True

    def missing_message(self) -> str:
        """Return what to tell a player whose die does not have this kind of attack."""
        return f"That die cannot make {self.name} attacks."

    @abstractmethod
    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        """Yield every such attack among these dice, lazily, as there can be millions.

        Those that need help from `donors` are included, without saying how much.
        """

    def find_including(
        self, any_of: PlacedDice, others: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        """Like `find`, but yield only the attacks that at least one die of `any_of` joins."""
        places = {placed.place for placed in any_of}
        for attack in self.find([*any_of, *others], targets, donors):
            if not places.isdisjoint(attack.attackers):
                yield attack

    @abstractmethod
    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        """Return why this is not such an attack, or None if it is."""

    def sufficient_help(self, proposed: ProposedAttack, amounts: Sequence[int]) -> list[int]:
        """Return the amounts of help, among these, that would make the attack legal."""
        return [help for help in amounts if not self.why_illegal(proposed._replace(help=help))]

    def __repr__(self) -> str:
        return type(self).__name__
