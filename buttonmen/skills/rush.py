"""The Rush die skill."""

from collections.abc import Iterator
from itertools import combinations

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import PlacedDice, ProposedAttack
from buttonmen.attack_kinds.multi_target import PairAttack
from buttonmen.skill_definition import Skill

RUSH = Skill(
    "#",
    "Rush",
    "Can capture exactly two dice that add up to its own value. "
    "In return, any opposing die can do the same to a pair that includes it.",
    notes=("Stealth and Warrior dice take no part, on either side.",),
    rulings=("Under the house rule First-move Rush, it also acts as a Focus die.",),
)


class RushAttack(PairAttack):
    name = "Rush"
    innate = True  # any die can make one, if a target has the skill

    def is_applicable(self, attackers: PlacedDice, targets: PlacedDice) -> bool:
        return RUSH.code in "".join([placed.die.skills for placed in (*attackers, *targets)])

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        pairs = list(combinations(targets, 2))
        rushing = [pair for pair in pairs if self.is_applicable([], pair)]
        for attacker in attackers:
            for first, second in pairs if RUSH.on(attacker.die) else rushing:
                if first.value + second.value == attacker.value:
                    yield Attack((attacker.place,), (first.place, second.place), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        if not self.is_applicable(proposed.attackers, proposed.targets):
            return "A Rush attack needs a Rush die, on one side or the other."
        return super().why_illegal(proposed)


ATTACK = RushAttack()
