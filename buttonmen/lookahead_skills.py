"""Which skills the computer's quick look-ahead knows. It is kept apart from NumPy, for pages."""

from buttonmen import order
from buttonmen.die_properties import skills_of
from buttonmen.position import Position

_MODELLED = {
    *("Auxiliary", "Chance", "Focus", "Reserve", "Slow"),  # idle once the first turn has begun
    *("Deception", "Insult", "Maximum", "Null", "Poison", "Queer", "Rush", "Shadow", "Speed"),
    *("Stealth", "Stinger"),
}


def unmodelled_skills(position: Position) -> list[str]:
    """The skills in play that it follows only in part, or not at all, past the move in hand."""
    present = {skill for seat in position.seats for die in seat.dice for skill in skills_of(die)}
    return [
        each.name for each in order.ALL_SKILLS if each in present and each.name not in _MODELLED
    ]
