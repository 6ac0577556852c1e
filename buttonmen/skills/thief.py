"""The Thief die skill."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_state import AttackState
from buttonmen.events import Stolen
from buttonmen.skill_definition import Skill, forbid_kind


class ThiefAttack(AttackKind):
    name = "Thief"
    sure = False

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for attacker, target in product(attackers, targets):
            if attacker.value >= target.value:
                yield Attack((attacker.place,), (target.place,), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        (attacker,), (target,) = proposed.attackers, proposed.targets
        if attacker.value >= target.value:
            return None
        return f"Your Thief {attacker.shows}, but that die {target.shows}, which is more."


ATTACK = ThiefAttack()

THIEF = Skill(
    "$",
    "Thief",
    "Cannot make Power attacks. It can steal a die that shows no more than it does: "
    "that die is rerolled and fights for you, and the Thief joins your captured dice at half size.",
    rulings=(
        "A theft is an attack, so you cannot pass while you have one, and Ornery dice reroll.",
        "It is not a capture. Rage, Jolt, Radioactive, Dodge, Rebound, Null and Value do not act, "
        "on either side.",
        "Stealth and Warrior dice cannot be stolen, and Fire cannot help.",
        "The stolen die keeps its skills, scores for whoever holds it, "
        "and goes home for the next round.",
        "The Thief's half size is rounded up. A Wildcard is not halved.",
        "In a format that keeps no score, the Thief joins the lost dice of the player it robbed, "
        "at its full size.",
    ),
    grants=lambda die: (ThiefAttack,),
    bars_attacker=forbid_kind("Power", "A Thief die cannot make Power attacks."),
)


@THIEF.hook
def steal(state: AttackState) -> None:
    """Put the target in the Thief's place and reroll it. Later steps have no dice to act on."""
    if state.kind is ATTACK:
        own, theirs = state.own, state.theirs
        (thief,), (target,) = state.attackers, state.targets
        state.halve_for_scoring(thief, THIEF)
        own.log.append(Stolen(own.number, theirs.number, target.die, thief.die))
        own.captured += (thief.die,)
        theirs.working_dice.remove(target)
        thief.die = replace(target.die, dizzy=False)
        own.reroll(thief)
        state.engage([], [])
