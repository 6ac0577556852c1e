"""The Deception die skill."""

from buttonmen.dice import WORTH_CODE, Die
from buttonmen.skill_definition import Skill

DEFAULT_WORTH = 4

DECEPTION = Skill(
    WORTH_CODE,
    "Deception",
    "Scores as a die of the size that it names, whatever its real size.",
    notes=(
        f"A recipe names it in square brackets, as in ~[6](20). With none, it is {DEFAULT_WORTH}.",
        "Poison applies to that worth. Value and Null override it.",
    ),
    rulings=("Both pieces of a split keep the worth, and a Doppelganger's copy takes it.",),
)


@DECEPTION.hook
def named_worth(die: Die) -> int:
    return DEFAULT_WORTH if die.worth is None else die.worth
