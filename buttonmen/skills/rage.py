from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill

RAGE = Skill(
    "G",
    "Rage",
    "If it is captured, you get a freshly rolled duplicate without Rage. "
    "It loses Rage when it attacks, and is ignored for initiative.",
    notes=(
        "The captured die is scored as usual.",
        "The duplicate has the same size and keeps every other skill.",
    ),
    counts_for_initiative=False,
)


@RAGE.hook
def leave_replacement(clash: AttackState) -> None:
    for captive in clash.captives:
        if RAGE.on(captive.die):
            clash.theirs.add_after(captive, captive.die.losing(RAGE.code))


@RAGE.hook
def lose_on_attack(clash: AttackState) -> None:
    for attacker in clash.attackers_with(RAGE):
        clash.own.change(attacker, attacker.die.losing(RAGE.code), RAGE)


@RAGE.hook
def roll_replacement(clash: AttackState) -> None:
    for fighter in clash.theirs.fighters:
        if fighter.blank:
            clash.theirs.roll(fighter, RAGE)
