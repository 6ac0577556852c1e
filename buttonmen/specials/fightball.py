"""The special of the Fightball buttons, which play five of their seven or eight dice."""

from collections.abc import Sequence

from buttonmen.position import Seat
from buttonmen.selection_asker import USUAL_DICE, SelectionAsker
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.specials.base import Special

FIGHTBALL = Special(
    "fightball",
    "Plays with five of its dice, picked for the first round and again after each loss.",
    rulings=(
        "You pick in secret whenever you may choose sizes, just before you choose them.",
        "An Auxiliary die plays as well as the five.",
        "A button that copies the recipe does not copy this rule, so it plays all the dice.",
    ),
    is_extra=True,
)


class FiveDice(SelectionAsker):
    name = "Fightball"

    def candidates(self, seat: Seat) -> tuple[Sequence[int], int]:
        if seat.button is None or not seat.has_special(FIGHTBALL.key):
            return (), 0
        # An accepted Auxiliary die has lost its code, but is the last, and is one die more.
        printed = sum(AUXILIARY.code not in word for word in seat.button.recipe.split())
        return range(len(seat.selected) - (len(seat.recipe) > printed)), USUAL_DICE


SELECTION = FiveDice()
