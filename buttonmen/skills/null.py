"""The Null die skill."""

from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill

NULL = Skill(
    "n",
    "Null",
    "Scores nothing for anyone, and nor does any die that it helps to capture.",
    notes=("It overrides Poison and Value, so it is the safe way to take a Poison die.",),
)


@NULL.hook
def mark_captured(state: AttackState) -> None:
    """Make the captured dice Null, if an attacker began as Null."""
    state.give_to_captives(NULL)


@NULL.hook
def score_zero(halves: int, captured: bool) -> int:
    return 0
