"""What the table calls each seat for one viewer: "you", "they" or a name."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class SeatWording:
    """A viewer with one seat is "you", and a lone opponent "they". Everyone else is named."""

    names: Sequence[str]
    own: Collection[int]

    def is_you(self, seat: int) -> bool:
        return list(self.own) == [seat]

    def _is_they(self, seat: int) -> bool:
        return len(self.names) == 2 and self.is_you(1 - seat)

    def is_named(self, seat: int) -> bool:
        return not (self.is_you(seat) or self._is_they(seat))

    def name(self, seat: int) -> str:
        """Return "You" or the seat's name, to begin a sentence."""
        return "You" if self.is_you(seat) else self.names[seat]

    def subject(self, seat: int) -> str:
        """Return "You", "They" or the seat's name, to begin a sentence."""
        return "They" if self._is_they(seat) else self.name(seat)

    def within(self, seat: int) -> str:
        """Return "you", "them" or the seat's name, for the middle of a sentence."""
        if self.is_you(seat):
            return "you"
        return "them" if self._is_they(seat) else self.names[seat]

    def possessive(self, seat: int) -> str:
        """Return "your", "their" or "Ann's", for the middle of a sentence."""
        if self.is_you(seat):
            return "your"
        return "their" if self._is_they(seat) else f"{self.names[seat]}'s"
