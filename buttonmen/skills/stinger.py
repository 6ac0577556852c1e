"""The Stinger die skill."""

from collections.abc import Sequence

from buttonmen.dice import Die
from buttonmen.skill_definition import Skill

STINGER = Skill(
    "g",
    "Stinger",
    "In a Skill attack it counts as any number from its lowest face up to the one it shows. "
    "It is ignored for initiative.",
    counts_for_initiative=False,
)


@STINGER.hook
def count_as_any_lower(die: Die, addends: Sequence[int]) -> Sequence[int]:
    return range(min(die.minimum, die.value), die.value + 1)
