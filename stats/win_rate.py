"""A win rate and its confidence interval."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

Z_95 = NormalDist().inv_cdf(0.975)
MIN_RELIABLE_GAMES = 10  # a figure from fewer games never heads a list


class WinRate(NamedTuple):
    wins: int = 0
    games: int = 0

    @property
    def share(self) -> float | None:
        """Return the fraction won, or None if there are no games."""
        return self.wins / self.games if self.games else None

    @property
    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% interval, which holds for few games and for rates near 0 or 1."""
        if not self.games:
            return 0.0, 1.0
        padded = self.games + Z_95**2
        middle = (self.wins + Z_95**2 / 2) / padded
        spread = self.wins * (self.games - self.wins) / self.games
        half_width = Z_95 * sqrt(spread + Z_95**2 / 4) / padded
        return max(0.0, middle - half_width), min(1.0, middle + half_width)

    @property
    def low(self) -> float:
        return self.interval[0]

    @property
    def high(self) -> float:
        return self.interval[1]

    def highest_first(self) -> tuple[float, int]:
        """Return a sort key. Of equal rates, the one from more games comes first."""
        return -(self.share or 0), -self.games

    def confidently_best_first(self) -> tuple[bool, float]:
        """Return a sort key by the interval's low end, so that 3 wins from 3 do not come first."""
        return self.games < MIN_RELIABLE_GAMES, -self.low

    def confidently_worst_first(self) -> tuple[bool, float]:
        """Return a sort key by the interval's high end. Rates from few games come last."""
        return self.games < MIN_RELIABLE_GAMES, self.high

    def plus(self, other: "WinRate") -> "WinRate":
        return WinRate(self.wins + other.wins, self.games + other.games)


def percent(share: float | None) -> str:
    """Format a fraction as a whole percentage, and None as ""."""
    return "" if share is None else f"{share:.0%}"
