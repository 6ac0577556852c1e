"""The Mood die skill."""

from buttonmen.dice import CONNECTICUT_DIE, Die
from buttonmen.randomness import Chance, DrawReason
from buttonmen.skill_definition import Skill

COMMON_SIZES = (1, 2, 4, 6, 8, 10, 12, 20, 30)

MOOD = Skill(
    "?",
    "Mood",
    "Before every reroll it takes a random size within its swing range, from 1, 2, 4, 6, 8, "
    "10, 12, 20 and 30.",
    notes=(
        "It starts each round at the size you chose.",
        "It does nothing on a die with no swing letter.",
    ),
)


@MOOD.hook
def draw_size(die: Die, chance: Chance) -> Die:
    """Return a swing die with a random common size from its range."""
    if die.options and die.special == CONNECTICUT_DIE:
        return die.resized(chance.pick(die.sizes, DrawReason.SIZE))
    if not die.letter:
        return die
    return die.resized(
        chance.pick([size for size in die.sizes if size in COMMON_SIZES], DrawReason.SIZE)
    )
