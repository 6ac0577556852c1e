"""The lab's input (a pair of buttons) and its stored results."""

from buttonmen import Action, Choose, Position
from buttonmen.base_struct import FrozenStruct
from buttonmen.dice import Recipe
from buttonmen.specials import SPECIALS

SIMULATED_ROUNDS = 400
MAX_TOTAL_MOVES = 8_000  # after this many, the round under way is the last
MAX_ROUND_MOVES = 200  # a longer round counts as drawn


class LabButton(FrozenStruct, frozen=True, order=True):
    """The parts of a button that affect play."""

    recipe: str
    special: str = ""


ButtonPair = tuple[LabButton, ...]


def has_random_recipe(pair: ButtonPair) -> bool:
    """Return True if either button gets a newly generated recipe in every game."""
    return any(each.special and SPECIALS[each.special].generate for each in pair)


class PreRollChoices(FrozenStruct, frozen=True):
    """What one side chose before the roll. It makes the same choices in every round."""

    auxiliary: Action | None = None
    recipe: Recipe = ()  # as it stood when the sizes were chosen
    sizes: tuple[tuple[Choose, float], ...] = ()  # those tried, the best first, with their chances


class SimulationResults(FrozenStruct, frozen=True):
    """The results so far. Pairs of values are in the order of the `ButtonPair`."""

    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    plans: tuple[PreRollChoices, PreRollChoices] = (PreRollChoices(), PreRollChoices())
    moves: int = 0
    position: Position | None = None  # of the round under way
    round_moves: int = 0

    @property
    def rounds(self) -> int:
        return sum(self.wins) + self.draws

    @property
    def share_done(self) -> float:
        share = max(self.rounds / SIMULATED_ROUNDS, self.moves / MAX_TOTAL_MOVES)
        return min(share, 0.99 if self.position else 1)
