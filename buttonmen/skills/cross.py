"""The Cross die skill."""

from collections.abc import Iterator
from itertools import combinations

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_kinds.skill_attack import GROUP_SKILL
from buttonmen.skill_definition import Skill

CROSS = Skill(
    "x",
    "Cross",
    "Together with one other die of yours, it can capture a die that shows their two values "
    "multiplied.",
    rulings=(
        "Whatever allows or forbids a Skill attack of two dice does the same for this: Stealth, "
        "Insult, Berserk, Warrior, a button's special or a punk.",
        "Fire cannot help it, and it cannot be used for a tag.",
        "Stinger and Konstant dice count at their full value.",
    ),
)


class CrossAttack(AttackKind):
    name = "Cross"
    shape = "exactly two dice against one die"
    innate = True  # any die can join one, if its partner has the skill

    @property
    def counts_as(self) -> str:
        return GROUP_SKILL.name

    def fits(self, attackers: int, targets: int) -> bool:
        return attackers == 2 and targets == 1

    def is_applicable(self, attackers: PlacedDice, targets: PlacedDice) -> bool:
        return CROSS.code in "".join([placed.die.skills for placed in attackers])

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for first, second in combinations(sorted(attackers, key=lambda each: each.place), 2):
            if not self._why_not_partners([first, second]):
                for target in targets:
                    if first.value * second.value == target.value:
                        yield Attack((first.place, second.place), (target.place,), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        (first, second), (target,) = proposed.attackers, proposed.targets
        if reason := self._why_not_partners(proposed.attackers):
            return reason
        if (product := first.value * second.value) == target.value:
            return None
        return f"{first.value} times {second.value} is {product}, but that die {target.shows}."

    def _why_not_partners(self, pair: PlacedDice) -> str | None:
        if not self.is_applicable(pair, []):
            return "A Cross attack needs a Cross die."
        if all(placed.traits.optional for placed in pair):
            return "Only one Warrior can join an attack."
        return None


ATTACK = CrossAttack()
