"""The Mad die skill."""

from buttonmen.dice import Die
from buttonmen.randomness import Chance, DrawReason
from buttonmen.skill_definition import Skill

MAD = Skill(
    "&",
    "Mad",
    "Before every reroll it takes a random even size within its swing range.",
    notes=(
        "It starts each round at the size you chose, which may be odd.",
        "It does nothing on a die with no swing letter.",
    ),
)


@MAD.hook
def draw_size(die: Die, chance: Chance) -> Die:
    """Return a swing die with a random even size from its range."""
    if not die.letter:
        return die
    return die.resized(chance.pick([size for size in die.sizes if size % 2 == 0], DrawReason.SIZE))
