"""The Value die skill."""

from buttonmen.attack_state import AttackState
from buttonmen.dice import Die
from buttonmen.skill_definition import Skill

VALUE = Skill(
    "v",
    "Value",
    "Scores by the number it shows instead of its size, and so does any die that it helps to "
    "capture.",
    notes=("A captured die is scored by what it showed when it was taken.",),
)


@VALUE.hook
def mark_captured(state: AttackState) -> None:
    """Give the captured dice Value, if an attacker began with it."""
    state.give_to_captives(VALUE)


@VALUE.hook
def face_worth(die: Die) -> int:
    return die.value
