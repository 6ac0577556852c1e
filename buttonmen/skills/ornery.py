"""The Ornery die skill."""

from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill
from buttonmen.skills.warrior import WARRIOR

ORNERY = Skill(
    "o",
    "Ornery",
    "Rerolls after every attack you make, even one that it had no part in.",
    notes=(
        "It does not reroll after a pass, or on your opponent's turn.",
        "Each reroll resizes a Mighty, Weak, Mood or Mad die.",
    ),
)


@ORNERY.hook
def reroll_non_attackers(state: AttackState) -> None:
    for working_die in state.own.working_dice:
        if (
            ORNERY.on(working_die.die)
            and not working_die.attacked
            and not WARRIOR.on(working_die.die)
        ):
            state.own.reroll(working_die, ORNERY)
