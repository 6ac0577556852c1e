"""The Time and Space die skill."""

from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill
from buttonmen.skills.konstant import KONSTANT

TIME_AND_SPACE = Skill(
    "^",
    "Time and Space",
    "If it rolls an odd number after attacking, you get an extra turn.",
    notes=(
        "The roll in a Trip counts, even a failed one. Opening, Chance and Ornery rolls do not.",
    ),
)


@TIME_AND_SPACE.hook
def reward_odd_roll(state: AttackState) -> None:
    """Grant an extra turn if a Time and Space attacker has rolled an odd number."""
    for attacker in state.attackers_with(TIME_AND_SPACE):
        if attacker.rolled and attacker.die.value % 2 and not KONSTANT.on(attacker.die):
            state.earn_extra_turn(TIME_AND_SPACE)
