"""The question and the stored results of a simulation of one recipe's strength."""

from typing import NamedTuple

from msgspec.structs import replace

from buttonmen import Position
from buttonmen.base_struct import FrozenStruct
from buttonmen.dice import DieRecipe
from buttonmen.recipes import MAX_RECIPE_LENGTH, parse_recipe, write_recipe
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.win_rates import GAMES, WinRate

MAX_GAME_MOVES = 1_000  # a longer game counts as drawn


class Effort(NamedTuple):
    """How many games to play, and the processor time after which to stop short of that."""

    games: int
    seconds: float


ESTIMATE = Effort(GAMES, 90)
CHECK = Effort(1_000, 1_500)  # enough games for a margin of 3 points


def normalise(recipe: str) -> str:
    """Sort a recipe's dice and the parts of each, so that their order makes no new question."""
    dice = map(_sorted_die, parse_recipe(recipe))
    # An Auxiliary die must stay last.
    written = write_recipe(tuple(sorted(dice, key=lambda die: (AUXILIARY.on(die), str(die)))))
    # Spelling out a Deception die's worth can take a valid recipe past the limit.
    return written if len(written) <= MAX_RECIPE_LENGTH else recipe


def _sorted_die(die: DieRecipe) -> DieRecipe:
    return replace(
        die,
        halves=tuple(sorted(die.halves, key=str)),
        options=tuple(sorted(die.options)),
        skills="".join(sorted(die.skills)),
        plasma=tuple(sorted("".join(sorted(codes)) for codes in die.plasma)),
    )


class StrengthResults(FrozenStruct, frozen=True):
    """The results so far."""

    record: WinRate = WinRate()
    seconds: float = 0  # of processor time
    position: Position | None = None  # of the game under way
    game_moves: int = 0

    def share_done(self, effort: Effort) -> float:
        return min(max(self.record.games / effort.games, self.seconds / effort.seconds), 1)
