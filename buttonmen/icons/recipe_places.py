"""Which dice of a seat's recipe the icons that act between rounds can move."""

from collections import Counter

from buttonmen.position import Seat
from buttonmen.skills.reserve import RESERVE
from buttonmen.skills.sideboard import SIDEBOARD


def swappable_reserves(seat: Seat) -> list[int]:
    """Return the places of the Reserve dice that would play if they came in."""
    return [at for at, die in enumerate(seat.recipe) if RESERVE.on(die) and not SIDEBOARD.on(die)]


def active_places(seat: Seat) -> list[int]:
    """Return the places of the dice that are not sitting out."""
    return [at for at, die in enumerate(seat.recipe) if not (RESERVE.on(die) or SIDEBOARD.on(die))]


def starting_places(seat: Seat) -> list[int]:
    """Return the places of the active dice that did not come in from Reserve."""
    brought_in, places = Counter(seat.brought_in), []
    for at in active_places(seat):
        brought_in[seat.recipe[at]] -= 1  # equal dice are interchangeable
        if brought_in[seat.recipe[at]] < 0:
            places.append(at)
    return places
