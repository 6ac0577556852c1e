from collections.abc import Iterator
from itertools import product

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill


class BoomAttack(AttackKind):
    name = "Boom"
    sure = False

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for attacker, target in product(attackers, targets):
            yield Attack((attacker.place,), (target.place,), self.name)

    def objection(self, blow: ProposedAttack) -> str | None:
        return None


ATTACK = BoomAttack()

BOOM = Skill(
    "b",
    "Boom",
    "Can blow itself up to reroll any one opposing die. It leaves play, and nobody scores it.",
    notes=(
        "This counts as an attack, so you cannot pass while it has a target.",
        "It can reroll a Stealth die, but not a Warrior.",
        "Of the Boom die's other skills, only Jolt acts.",
    ),
    grants=lambda die: (BoomAttack,),
)


@BOOM.hook
def explode(clash: AttackState) -> None:
    if clash.kind is ATTACK:
        clash.own.spend(clash.attackers[0], BOOM)
        clash.theirs.reroll(clash.targets[0], BOOM)
        clash.engage([], [])
