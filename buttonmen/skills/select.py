"""The Select die skill."""

from collections.abc import Sequence

from buttonmen.position import Seat
from buttonmen.selection_asker import USUAL_DICE, SelectionAsker
from buttonmen.skill_definition import Skill

SELECT = Skill(
    "U",
    "Select",
    "Only some of your Select dice play. You pick which for the first round, and after each loss.",
    rulings=(
        "You pick as many as bring you to five dice, and always at least one. Auxiliary and "
        "Reserve dice that have come in count towards the five.",
        "You pick in secret whenever you may choose sizes, just before you choose them.",
    ),
)


class SelectDice(SelectionAsker):
    name = SELECT.name

    def candidates(self, seat: Seat) -> tuple[Sequence[int], int]:
        marked = [at for at, die in enumerate(seat.selected) if SELECT.on(die)]
        return marked, max(USUAL_DICE - (len(seat.selected) - len(marked)), 1)


SELECTION = SelectDice()
