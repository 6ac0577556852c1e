"""Socrates' special: a Skill attack by one die of his and one of his opponent's."""

from collections.abc import Iterator
from itertools import combinations

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack, borrowed_and_target
from buttonmen.attack_kinds.skill_attack import GROUP_SKILL
from buttonmen.specials.base import Special


class SocraticAttack(AttackKind):
    name = "Socratic"
    shape = "one die of yours and one that you borrow, against a higher die"
    borrows = True

    @property
    def counts_as(self) -> str:
        return GROUP_SKILL.name

    def fits(self, attackers: int, targets: int) -> bool:
        return attackers == 1 and targets == 2

    def missing_message(self) -> str:
        return "Your button cannot borrow an opposing die."

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for pair in combinations(targets, 2):
            borrowed, target = borrowed_and_target(pair)
            for attacker in attackers:
                if target.value - borrowed.die.value in attacker.traits.addends:
                    yield Attack((attacker.place,), (pair[0].place, pair[1].place), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        (attacker,), (borrowed, target) = proposed.attackers, borrowed_and_target(proposed.targets)
        if target.value - borrowed.die.value in attacker.traits.addends:
            return None
        total = attacker.value + borrowed.die.value
        return (
            f"Your {attacker.value} and their {borrowed.die.value} make {total}, "
            f"but their other die {target.shows}."
        )


ATTACK = SocraticAttack()

SOCRATES = Special(
    "socrates",
    "Can make a Skill attack with one die of his own and one that he borrows from his opponent. "
    "Pick his die and both of theirs.",
    rulings=(
        "Of the two opposing dice, the one that shows more is the target.",
        "The borrowed die counts as its face, is rerolled, and stays with its owner. "
        "None of its attack skills act.",
        "It is a Skill attack of two dice, so it can take a Stealth die, and it forbids a pass.",
        "A die that no Skill attack may take, such as an Insult die, cannot be borrowed either.",
        "Fire cannot help it. It can be used to punk, but not to tag.",
    ),
    is_extra=True,
    skill_attack=ATTACK,
)
