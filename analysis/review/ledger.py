"""A round's result, as the sum of where it began, luck, and what each player's choices cost."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from msgspec.structs import replace

from analysis.review.findings import Judged, Round
from games.computer.odds import Odds

NOISE = 0.02  # estimates that differ by less may be in the wrong order
ROUGH_NOISE = 0.15  # the same, with a skill in play that the look-ahead does not follow


def from_other_side(round: Round) -> Round:
    """As if the two had changed seats."""
    moves = tuple(
        replace(
            move,
            seat=1 - move.seat,
            before=move.before.for_other_side(),
            after=move.after.for_other_side(),
        )
        for move in round.moves
    )
    result = None if round.result is None else 1 - round.result
    left_at = round.left_at and round.left_at.for_other_side()
    return Round(round.number, 1 - round.start, moves, result, left_at)


def ending(round: Round) -> Odds:
    if round.result is not None:
        return Odds(round.result, exact=True)
    assert round.left_at
    return round.left_at


def cost(move: Judged) -> float:
    """To whoever made it."""
    return abs(move.before.chance - move.after.chance)


def is_mistake(move: Judged) -> bool:
    return cost(move) >= (ROUGH_NOISE if move.is_rough else NOISE)


def outcomes(round: Round) -> Iterator[tuple[Judged, Odds]]:
    """Each move, and the chance in the position that really followed it."""
    following = [*(move.before for move in round.moves[1:]), ending(round)]
    return zip(round.moves, following, strict=False)


def points(chance: float) -> int:
    return round(100 * chance)


class Ledger(NamedTuple):
    """In whole points of seat 0's chance, of which a round has 100."""

    start: int
    luck: int
    own: int  # mistakes
    theirs: int
    close_calls: int

    @classmethod
    def of(cls, round: Round) -> Self:
        """Whatever no choice changed, the dice did. So luck also takes up the rounding."""
        mistakes = [move for move in round.moves if is_mistake(move)]
        own, theirs = (sum(points(cost(m)) for m in mistakes if m.seat == seat) for seat in (0, 1))
        close = points(
            sum(m.after.chance - m.before.chance for m in round.moves if not is_mistake(m))
        )
        start, end = points(round.start), points(ending(round).chance)
        return cls(start, end - (start - own + theirs + close), -own, theirs, close)

    @classmethod
    def total(cls, ledgers: Iterable["Ledger"]) -> Self:
        return cls(*map(sum, zip(*ledgers, strict=True)))

    @property
    def result(self) -> int:
        return sum(self)
