"""The chance of winning a round, as reviews store it and pages display it."""

from buttonmen.base_struct import FrozenStruct


class Odds(FrozenStruct, frozen=True):
    """The chance of winning a round. A draw counts as half a win."""

    chance: float
    exact: bool = False

    def for_other_side(self) -> "Odds":
        return Odds(1 - self.chance, self.exact)

    @property
    def basis(self) -> str:
        return "exact" if self.exact else "estimate"

    def __str__(self) -> str:
        """Format as a percentage. An estimate is marked, and never shown as 0% or 100%."""
        if not self.exact:
            return f"≈{min(max(self.chance, 0.01), 0.99):.0%}"
        if round(self.chance, 6) in (0, 1):
            return f"{self.chance:.0%}"
        return f"{min(max(self.chance, 0.001), 0.999):.1%}"
