"""Break a round's result down into the starting chance, luck, and each player's mistakes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from msgspec.structs import replace

from analysis.review.results import JudgedMove, ReviewedRound
from games.computer.odds import Odds

MISTAKE_THRESHOLD = 0.02  # estimates that differ by less may be in the wrong order
SIZE_MISTAKE_THRESHOLD = 0.05  # over the largest error that `benchmarks.size_choices` finds
ICON_MISTAKE_THRESHOLD = 0.15  # the search does not foresee the use of an icon


def from_other_side(round: ReviewedRound) -> ReviewedRound:
    """Return the round with the two seats swapped."""

    def swapped(move: JudgedMove) -> JudgedMove:
        before, after = move.before.for_other_side(), move.after.for_other_side()
        return replace(move, seat=1 - move.seat, before=before, after=after)

    moves, sizes = tuple(map(swapped, round.moves)), tuple(map(swapped, round.sizes))
    result = None if round.result is None else 1 - round.result
    left_at = round.left_at and round.left_at.for_other_side()
    return ReviewedRound(round.number, 1 - round.start, moves, result, left_at, sizes)


def final_odds(round: ReviewedRound) -> Odds:
    """Return the round's result, or its odds when it was abandoned."""
    if round.result is not None:
        return Odds(round.result, exact=True)
    assert round.left_at
    return round.left_at


def chance_lost(move: JudgedMove) -> float:
    """Return how much of their chance the mover lost, compared with the best move."""
    return abs(move.before.chance - move.after.chance)


def is_mistake(move: JudgedMove) -> bool:
    """Return True if the move lost more than the error of the estimates can explain."""
    threshold = SIZE_MISTAKE_THRESHOLD if move.is_of_sizes else MISTAKE_THRESHOLD
    return chance_lost(move) >= (ICON_MISTAKE_THRESHOLD if move.may_use_icon else threshold)


def moves_with_next_odds(round: ReviewedRound) -> Iterator[tuple[JudgedMove, Odds]]:
    """Return each move with the odds in the position that really followed it."""
    following = [*(move.before for move in round.moves[1:]), final_odds(round)]
    return zip(round.moves, following, strict=False)


def percentage_points(chance: float) -> int:
    return round(100 * chance)


class Breakdown(NamedTuple):
    """The parts of a result, in whole percentage points of seat 0's chance. A round has 100."""

    start: int
    luck: int
    own: int  # lost by seat 0's mistakes
    theirs: int  # gained from seat 1's mistakes
    close_calls: int  # from choices too near the best to count as mistakes

    @classmethod
    def of(cls, round: ReviewedRound) -> Self:
        """Break down one round. Luck is whatever the choices do not explain, with the rounding."""
        mistakes = [move for move in round.moves if is_mistake(move)]
        own, theirs = (
            sum(percentage_points(chance_lost(m)) for m in mistakes if m.seat == seat)
            for seat in (0, 1)
        )
        close = percentage_points(
            sum(m.after.chance - m.before.chance for m in round.moves if not is_mistake(m))
        )
        start, end = percentage_points(round.start), percentage_points(final_odds(round).chance)
        return cls(start, end - (start - own + theirs + close), -own, theirs, close)

    @classmethod
    def total(cls, breakdowns: Iterable["Breakdown"]) -> Self:
        return cls(*map(sum, zip(*breakdowns, strict=True)))

    @property
    def result(self) -> int:
        return sum(self)
