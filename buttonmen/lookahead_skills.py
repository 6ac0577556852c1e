"""Which skills the computer's look-ahead models. Pages can import this without loading NumPy."""

from buttonmen import order
from buttonmen.die_properties import skills_of
from buttonmen.position import Position, Seat
from buttonmen.specials import special_of

_MODELLED = {
    *("Auxiliary", "Chance", "Focus", "Reserve", "Slow"),  # idle once the first turn has begun
    *("Select", "Sideboard"),  # idle once the dice are rolled
    *("Deception", "Insult", "Maximum", "Null", "Poison", "Queer", "Rush", "Shadow", "Speed"),
    *("Stealth", "Stinger"),
}


def may_use_special(seat: Seat) -> bool:
    """Return True if the seat's special may yet act this round, which the look-ahead ignores."""
    return special_of(seat.button).acts_on_turn and not seat.special_used


def unmodelled_skills(position: Position) -> list[str]:
    """Return the skills in play that the look-ahead follows only in part, or not at all."""
    present = {skill for seat in position.seats for die in seat.dice for skill in skills_of(die)}
    return [
        each.name for each in order.ALL_SKILLS if each in present and each.name not in _MODELLED
    ]
