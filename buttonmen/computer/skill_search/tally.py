"""The limits on one search, and the count of what it has done and left out."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from buttonmen.computer.candidate_moves import even_sample

T = TypeVar("T")

# What each piece of work adds to `Tally.work`, in proportion to the time that it takes.
LISTING_COST, LISTING_COST_A_DIE = 20, 8  # the moves of one state
COMPLETION_COST, FORM_COST = 40, 12  # an attack's Fire help and Turbo sizes, and each way
TRY_COST = 45  # a move that is played by the full rules
STATE_COST, STATE_COST_A_DIE, FACE_COST = 4, 1, 12


class Breadth(NamedTuple):
    """The most that is looked at in one state."""

    moves: int  # attacks, and separately answers or initiative moves
    options: int  # ways to give Fire help and name Turbo sizes, for one attack
    tries: int  # rolls of a move that is no attack


@dataclass(slots=True)
class Tally:
    """Work is counted and not timed, so that a search gives the same on any machine."""

    breadth: Breadth
    work: float = 0
    is_whole: bool = True  # no move or roll has been left out

    def sample(self, items: list[T], most: int) -> list[T]:
        """Return up to `most` of the items, noting if that leaves any out."""
        self.is_whole &= len(items) <= most
        return even_sample(items, most)
