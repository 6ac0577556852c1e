"""The Hoskins die skill."""

from buttonmen.attack_kinds.multi_target import PairAttack
from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill


class HoskinsAttack(PairAttack):
    name = "Hoskins"


ATTACK = HoskinsAttack()

HOSKINS = Skill(
    "Y",
    "Hoskins",
    "Can also capture exactly two dice that add up to its own value, "
    "but your opponent then gets it.",
    rulings=(
        "It joins your opponent's captured dice at half its size, rounded up. "
        "A Wildcard is not halved.",
        "That is not a capture, so its own Rage, Dodge and Rebound do not act. "
        "Its Null, Value and Jolt do.",
        "You lose it even if the targets Dodge, but never in another kind of attack.",
        "This counts as an attack, so you cannot pass while you have one.",
        "In a format that keeps no score, it joins your lost dice at its full size.",
    ),
    grants=lambda die: (HoskinsAttack,),
)


@HOSKINS.hook
def give_away(state: AttackState) -> None:
    """Halve the attacker and give it to the defender, unless a Rebound has taken it."""
    if state.kind is ATTACK and state.attackers:
        (attacker,) = state.attackers
        state.halve_for_scoring(attacker, HOSKINS)
        state.lose_attacker(attacker, HOSKINS)
