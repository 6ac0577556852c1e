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
def use_on_attack(clash: AttackState) -> None:
    for attacker in clash.attackers_with(JOLT):
        clash.own.change(attacker, attacker.die.losing(JOLT.code), JOLT)
        clash.earn_extra_turn(JOLT)


@JOLT.hook
def reward_captor(clash: AttackState) -> None:
    if any(JOLT.on(captive.die) for captive in clash.captives):
        clash.earn_extra_turn(JOLT)
