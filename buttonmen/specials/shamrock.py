"""The special of Shamrock and Shamrock II."""

from buttonmen.dice import SHAMROCK_DIE
from buttonmen.specials.base import Special

SHAMROCK = Special(
    SHAMROCK_DIE,
    "Its 13-sided dice score as such, but roll as a d12 with a 13 in place of the 7.",
    rulings=("Such a die still rolls that way in another player's hands, and so does a copy.",),
    marks_die=lambda die: die.sides == (13,),
    is_extra=True,
)
