"""The Jolt die skill."""

from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill

JOLT = Skill(
    "J",
    "Jolt",
    "Attacking with it earns you an extra turn, and it then loses Jolt. "
    "If it is captured while it has Jolt, its captor earns one.",
    notes=(
        "A failed Trip and a Boom earn the turn too.",
        "However many causes an attack has, it earns one extra turn.",
    ),
)


@JOLT.hook
def use_on_attack(state: AttackState) -> None:
    """Remove Jolt from the attackers that have it, and grant an extra turn."""
    for attacker in state.attackers_with(JOLT):
        state.own.change(attacker, attacker.die.losing(JOLT.code), JOLT)
        state.earn_extra_turn(JOLT)


@JOLT.hook
def reward_captor(state: AttackState) -> None:
    """Grant an extra turn for capturing a Jolt die."""
    if any(JOLT.on(captive.die) for captive in state.captives):
        state.earn_extra_turn(JOLT)
