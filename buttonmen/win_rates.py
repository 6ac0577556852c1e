"""The results of a button's simulated games, and what counts as balanced. This needs no NumPy."""

from math import sqrt

from buttonmen.base_struct import FrozenStruct

GAMES = 200  # in one button's check
BALANCED = (0.40, 0.60)  # the win rates that pass
TOLERATED = (0.33, 0.67)  # of many buttons, one in ten may fail, if it is within these

_Z = 1.96  # standard errors in a 95% margin


class WinRate(FrozenStruct, frozen=True):
    """The results of a button's simulated games. Add two together with `+`."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of_game(cls, winner: int | None, seat: int) -> "WinRate":
        """Return one game's result for the button in this seat."""
        if winner is None:
            return cls(draws=1)
        return cls(wins=1) if winner == seat else cls(losses=1)

    def __add__(self, other: "WinRate") -> "WinRate":
        return WinRate(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def rate(self) -> float:
        """The share of games won, a draw counting half. With no games it is a half."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def margin(self) -> float:
        """The 95% margin of error of `rate`, by Agresti and Coull's method."""
        return _Z * sqrt(self._centre * (1 - self._centre) / (self.games + _Z**2))

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the true rate. After few games, it leans towards a half."""
        return max(self._centre - self.margin, 0), min(self._centre + self.margin, 1)

    @property
    def _centre(self) -> float:
        return (self.rate * self.games + _Z**2 / 2) / (self.games + _Z**2)

    @property
    def passes(self) -> bool:
        """True if at least `GAMES` games were played, and the rate is within `BALANCED`."""
        return self.games >= GAMES and self.is_within(BALANCED)

    def is_within(self, bounds: tuple[float, float]) -> bool:
        return bounds[0] <= self.rate <= bounds[1]
