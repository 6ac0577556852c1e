"""The Pai Gow die skill."""

from collections.abc import Iterator
from itertools import combinations, permutations

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, PlacedDie, ProposedAttack, seen_by
from buttonmen.attack_kinds.power import POWER, strength
from buttonmen.skill_definition import Skill


class PaiGowAttack(AttackKind):
    """Two Power attacks in one turn, in which a tie is not enough."""

    name = "Pai Gow"
    shape = "two dice against two dice"
    in_pairs = True

    @property
    def counts_as(self) -> str:
        return POWER.name

    def fits(self, attackers: int, targets: int) -> bool:
        return attackers == targets == 2

    def missing_message(self) -> str:
        return "Both attackers must be Pai Gow dice."

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for first, second in combinations(attackers, 2):
            for one, other in permutations(targets, 2):
                if _beats(first, *seen_by([first], [one])) and _beats(
                    second, *seen_by([second], [other])
                ):
                    yield Attack((first.place, second.place), (one.place, other.place), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        for attacker, target in zip(proposed.attackers, proposed.targets, strict=True):
            if not _beats(attacker, target):
                return (
                    "Each Pai Gow die must be higher than its target, "
                    f"and {strength(attacker)} is not higher than {target.value}."
                )
        return None


def _beats(attacker: PlacedDie, target: PlacedDie) -> bool:
    return strength(attacker) > target.value


ATTACK = PaiGowAttack()

PAI_GOW = Skill(
    ":",
    "Pai Gow",
    "Two Pai Gow dice can each make a Power attack in the same turn, "
    "if each shows more than its target. A tie is not enough.",
    rulings=(
        "Alone, or in a Skill attack, it is an ordinary die.",
        "Each takes a different target, judged on the values before anything is rerolled.",
        "The two then resolve as Power attacks, from left to right. "
        "Ornery dice reroll once, at the end.",
        "Fire cannot help them, and a die that cannot make Power attacks cannot be one of the two.",
    ),
    grants=lambda die: (PaiGowAttack,),
)
