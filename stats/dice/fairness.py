"""Pearson's chi-squared test of whether each face of a die comes up equally often."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import erfc, exp, lgamma, log, sqrt

MIN_ROLLS_PER_FACE = 5  # below this, the test's odds are not to be trusted
UNEVEN_P_VALUE = 0.05
FALSE_ALARM_RATE = 0.01  # the chance that a site of fair dice has any size called suspect


class Verdict(StrEnum):
    TOO_FEW = "Too few rolls"
    FAIR = "Looks fair"
    UNEVEN = "Uneven, within luck"
    SUSPECT = "Suspect"


@dataclass(frozen=True)
class FaceCounts:
    """How often each face of one size has come up, from 1 upwards."""

    counts: Sequence[int]

    @property
    def sides(self) -> int:
        return len(self.counts)

    @cached_property
    def rolls(self) -> int:
        return sum(self.counts)

    @property
    def rolls_needed(self) -> int:
        return MIN_ROLLS_PER_FACE * self.sides

    @property
    def average(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.rolls

    @property
    def fair_average(self) -> float:
        return (self.sides + 1) / 2

    @cached_property
    def p_value(self) -> float | None:
        """Return how often a fair die is at least this uneven, or None if rolls are too few."""
        if self.rolls < self.rolls_needed:
            return None
        expected = self.rolls / self.sides
        unevenness = sum((count - expected) ** 2 for count in self.counts) / expected
        return chi_squared_tail(unevenness, self.sides - 1)

    def verdict(self, sizes_tested: int) -> Verdict:
        """Judge the die. Some of many sizes look odd by chance, so apply Bonferroni's rule."""
        if self.p_value is None:
            return Verdict.TOO_FEW
        if self.p_value < FALSE_ALARM_RATE / sizes_tested:
            return Verdict.SUSPECT
        return Verdict.UNEVEN if self.p_value < UNEVEN_P_VALUE else Verdict.FAIR


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """Return the chance that a chi-squared variable exceeds `statistic`.

    For whole degrees of freedom, the incomplete gamma function is a finite sum.
    """
    if statistic <= 0:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, odd * erfc(sqrt(half)) + sum(terms))
