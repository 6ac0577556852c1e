"""The Weak die skill."""

from msgspec.structs import replace

from buttonmen.dice import Die
from buttonmen.randomness import Chance
from buttonmen.skill_definition import Skill
from buttonmen.skills.mighty import SIZE_STEPS

WEAK = Skill(
    "h",
    "Weak",
    "Before every reroll it shrinks to the next of 30, 20, 16, 12, 10, 8, 6, 4, 2 and 1 sides.",
    notes=(
        "It does not shrink on the opening roll.",
        "Each half of a twin shrinks by itself.",
        "A die that is also Mighty shrinks and then grows.",
    ),
)


@WEAK.hook
def shrink(die: Die, chance: Chance) -> Die:
    return replace(die, sides=tuple(map(next_size_down, die.sides)))


def next_size_down(size: int) -> int:
    """Return the next smaller of `SIZE_STEPS`, or `size` if there is none."""
    return max((rung for rung in SIZE_STEPS if rung < size), default=size)
