"""Listing the ways that a piece of the rules can turn out, with their probabilities."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import prod
from typing import Generic, NamedTuple, TypeVar

from buttonmen.randomness import DrawReason

T = TypeVar("T")

# Multiples of these spread out evenly and never fall into step with each other.
_STRIDES = (0.6180, 0.4142, 0.7321, 0.2361, 0.6458, 0.3166)


class Branch:
    """A `Chance` that takes the options at given indices, and then first options.

    It records how many options each pick had, and how likely the picks were.
    """

    def __init__(self, indices: Sequence[int] = ()) -> None:
        self.indices = indices
        self.widths: list[int] = []
        self.odds = 1.0

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        return options[self.choose([1 / len(options)] * len(options))]

    def choose(self, odds: Sequence[float]) -> int:
        """Return the index of one of the options that have these probabilities."""
        at = len(self.widths)
        index = self.indices[at] if at < len(self.indices) else 0
        self.widths.append(len(odds))
        self.odds *= odds[index]
        return index

    def following(self) -> "Branch | None":
        """Return the next branch, as an odometer counts, or None after the last."""
        digits = [*self.indices, *[0] * (len(self.widths) - len(self.indices))]
        while digits and digits[-1] == self.widths[len(digits) - 1] - 1:
            digits.pop()
        return Branch([*digits[:-1], digits[-1] + 1]) if digits else None


class SampledBranch(Branch):
    """One of several tries, which between them cover every pick evenly."""

    def __init__(self, number: int, tries: int) -> None:
        super().__init__()
        self._middle, self.odds = number + 0.5, 1 / tries
        self.whys: list[DrawReason] = []

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        self.whys.append(why)
        return options[int(self._next_point(len(options)) * len(options))]

    def choose(self, odds: Sequence[float]) -> int:
        return bisect(list(accumulate(odds))[:-1], self._next_point(len(odds)))

    def _next_point(self, width: int) -> float:
        """Return where this try falls among the options of its next pick, from 0 to 1."""
        count = len(self.widths)
        self.widths.append(width)
        return self._middle * (_STRIDES[(count - 1) % len(_STRIDES)] if count else self.odds) % 1


class Outcomes(NamedTuple, Generic[T]):
    """What something can come to."""

    odds: dict[T, float]
    tries: int  # how often it was run
    is_exact: bool  # they are not a sample


def outcomes_of(run: Callable[[Branch], T], most: int) -> Outcomes[T]:
    """Run every branch or, if there are more than about `most`, an even sample of so many."""
    odds: dict[T, float] = {}
    branch: Branch | None = Branch()
    tries = 0
    while branch:
        result, tries = run(branch), tries + 1
        if prod(branch.widths) > most or tries > 2 * most:
            return _sample(run, most, tries)
        odds[result] = odds.get(result, 0) + branch.odds
        branch = branch.following()
    return Outcomes(odds, tries, is_exact=True)


def _sample(run: Callable[[Branch], T], tries: int, wasted: int) -> Outcomes[T]:
    odds: dict[T, float] = {}
    for number in range(tries):
        result = run(SampledBranch(number, tries))
        odds[result] = odds.get(result, 0) + 1 / tries
    return Outcomes(odds, tries + wasted, is_exact=False)
