"""The Mighty die skill."""

from msgspec.structs import replace

from buttonmen.dice import Die
from buttonmen.randomness import Chance
from buttonmen.skill_definition import Skill

SIZE_STEPS = (1, 2, 4, 6, 8, 10, 12, 16, 20, 30)

MIGHTY = Skill(
    "H",
    "Mighty",
    "Before every reroll it grows to the next of 1, 2, 4, 6, 8, 10, 12, 16, 20 and 30 sides.",
    notes=("It does not grow on the opening roll.", "Each half of a twin grows by itself."),
)


@MIGHTY.hook
def grow(die: Die, chance: Chance) -> Die:
    return replace(die, sides=tuple(map(_next_up, die.sides)))


def _next_up(size: int) -> int:
    """Return the next larger of `SIZE_STEPS`, or `size` if there is none."""
    return min((rung for rung in SIZE_STEPS if rung > size), default=size)
