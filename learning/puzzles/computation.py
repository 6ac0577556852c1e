"""Find the puzzles among some positions. This runs in the child process."""

import time
from collections.abc import Sequence

from buttonmen import Position
from buttonmen.puzzles import Puzzle
from buttonmen.puzzles.finding import find_puzzle

SLICE_SECONDS = 0.1  # after this, no new position is begun
# The most positions that the solver examines for one turn. A computer's move may wait for that.
BUDGET = 4_000


def find_in_slice(positions: Sequence[Position]) -> list[Puzzle | None]:
    """Return the puzzle, or None, for the first position and as many more as there is time for."""
    stop_at, found = time.monotonic() + SLICE_SECONDS, []
    for position in positions:
        found.append(find_puzzle(position, BUDGET))
        if time.monotonic() >= stop_at:
            break
    return found
