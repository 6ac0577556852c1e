"""Connecticut's special."""

from buttonmen.dice import CONNECTICUT_DIE
from buttonmen.specials.base import Special

CONNECTICUT = Special(
    CONNECTICUT_DIE,
    "Its Mood option die takes one of its two sizes at random before every reroll.",
    rulings=("No special is recorded for this button. We gave it this one so that its Mood acts.",),
    marks_die=lambda die: bool(die.options),
    is_extra=True,
)
