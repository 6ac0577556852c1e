"""The Rage die skill."""

from msgspec.structs import replace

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
def leave_replacement(state: AttackState) -> None:
    """Give the defender an unrolled copy, without Rage, of each Rage die captured."""
    for captive in state.captives:
        if RAGE.on(captive.die):
            state.theirs.add_after(captive, replace(captive.die.losing(RAGE.code), dizzy=False))


@RAGE.hook
def lose_on_attack(state: AttackState) -> None:
    """Remove Rage from the attackers."""
    for attacker in state.attackers_with(RAGE):
        state.own.change(attacker, attacker.die.losing(RAGE.code), RAGE)


@RAGE.hook
def roll_replacement(state: AttackState) -> None:
    """Roll the defender's new copies of captured Rage dice."""
    for working_die in state.theirs.working_dice:
        if working_die.blank:
            state.theirs.roll(working_die, RAGE)
