"""Which skills the computer's look-ahead models. Pages can import this without loading NumPy."""

from buttonmen import order
from buttonmen.die_properties import skills_of
from buttonmen.position import Position

_MODELLED = {
    *("Auxiliary", "Chance", "Focus", "Reserve", "Slow"),  # idle once the first turn has begun
    *("Select", "Sideboard"),  # idle once the dice are rolled
    *("Deception", "Insult", "Maximum", "Null", "Poison", "Queer", "Rush", "Shadow", "Speed"),
    *("Stealth", "Stinger"),
}


def unmodelled_skills(position: Position) -> list[str]:
    """Return the skills in play that the look-ahead follows only in part, or not at all."""
    present = {skill for seat in position.seats for die in seat.dice for skill in skills_of(die)}
    return [
        each.name for each in order.ALL_SKILLS if each in present and each.name not in _MODELLED
    ]
