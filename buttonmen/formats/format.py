"""A format says who acts, whom they may attack and who has won. The dice are not its business."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from buttonmen.position import Position


class Verdict(NamedTuple):
    """How a round came out."""

    winner: int | None  # a team; None for a draw
    scores: tuple[int, ...] | None = None  # half points, by seat


class Format(ABC):
    name: str

    @abstractmethod
    def teams(self, seats: int) -> tuple[int | None, ...]:
        """The team of each seat, or `ValueError` if so many cannot play."""

    @abstractmethod
    def contenders(self, position: Position) -> tuple[int, int]:
        """The two seats that contest the initiative."""

    @abstractmethod
    def foe(self, position: Position, seat: int) -> int:
        """Whose dice this seat attacks."""

    @abstractmethod
    def next_seat(self, position: Position, seat: int) -> int:
        """Who has the turn after this seat."""

    @abstractmethod
    def verdict(self, position: Position) -> Verdict | None:
        """How the round came out, if the last turn ended it."""

    @abstractmethod
    def surrendered(self, position: Position, seat: int) -> Verdict:
        """How the round comes out when this seat gives it up."""
