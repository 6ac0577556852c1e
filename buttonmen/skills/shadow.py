"""The Shadow die skill."""

from collections.abc import Iterator
from itertools import product

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, PlacedDie, ProposedAttack
from buttonmen.skill_definition import Skill, forbid_kind


class ShadowAttack(AttackKind):
    name = "Shadow"

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for attacker, target in product(attackers, targets):
            if _reaches(attacker, target):
                yield Attack((attacker.place,), (target.place,), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        attacker, target = proposed.attackers[0], proposed.targets[0]
        if _reaches(attacker, target):
            return None
        return (
            f"That Shadow die takes dice showing {attacker.value} to {attacker.die.size}, "
            f"but the target {target.shows}."
        )


def _reaches(attacker: PlacedDie, target: PlacedDie) -> bool:
    """Return True if the target shows from the attacker's value up to its size."""
    return attacker.value <= target.value <= attacker.die.size


ATTACK = ShadowAttack()

SHADOW = Skill(
    "s",
    "Shadow",
    "Attacks upward. Instead of Power attacks, it captures one die showing anything "
    "from its own value up to its own size.",
    notes=("It joins Skill attacks as usual.",),
    grants=lambda die: (ShadowAttack,),
    bars_attacker=forbid_kind("Power", "A Shadow die cannot make Power attacks."),
)
