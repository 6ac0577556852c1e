"""The question and the stored results of a simulation of one recipe's strength."""

from typing import NamedTuple

from buttonmen import Position
from buttonmen.base_struct import FrozenStruct
from buttonmen.win_rates import GAMES, WinRate

MAX_GAME_MOVES = 1_000  # a longer game counts as drawn


class Effort(NamedTuple):
    """How many games to play, and the processor time after which to stop short of that."""

    games: int
    seconds: float


ESTIMATE = Effort(GAMES, 90)
CHECK = Effort(1_000, 1_500)  # enough games for a margin of 3 points


def normalise(recipe: str) -> str:
    """Return a tidy recipe with its dice sorted, so that their order makes no new question."""
    return " ".join(sorted(recipe.split()))


class StrengthResults(FrozenStruct, frozen=True):
    """The results so far."""

    record: WinRate = WinRate()
    seconds: float = 0  # of processor time
    position: Position | None = None  # of the game under way
    game_moves: int = 0

    def share_done(self, effort: Effort) -> float:
        return min(max(self.record.games / effort.games, self.seconds / effort.seconds), 1)
