"""The Boom die skill."""

from collections.abc import Iterator
from itertools import product

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill


class BoomAttack(AttackKind):
    name = "Boom"
    sure = compares = False

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for attacker, target in product(attackers, targets):
            yield Attack((attacker.place,), (target.place,), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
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
def explode(state: AttackState) -> None:
    """Remove the Boom die and reroll its target. Later steps then have no dice to act on."""
    if state.kind is ATTACK:
        state.own.spend(state.attackers[0], BOOM)
        state.theirs.reroll(state.targets[0], BOOM)
        state.engage([], [])
