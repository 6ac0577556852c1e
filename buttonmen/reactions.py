"""The shape of an answer to losing the initiative. Skills such as Focus provide them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from buttonmen.actions import Action
from buttonmen.dice import Die, Row
from buttonmen.errors import IllegalMove
from buttonmen.events import Event

A = TypeVar("A", bound=Action)


@dataclass(frozen=True)
class Contest:
    """The initiative, as the player who lacks it sees it."""

    seat: int
    dice: Row
    wins: Callable[[Row], bool]  # would this row take the initiative outright?
    log: list[Event]

    def die(self, place: int) -> Die:
        if not 0 <= place < len(self.dice):
            raise IllegalMove("You have no such die.")
        return self.dice[place]


class Reaction(ABC, Generic[A]):
    action: type[A]

    @abstractmethod
    def moves(self, contest: Contest) -> Iterator[A]:
        """Every legal way to react so. The first must be quick to find."""

    @abstractmethod
    def make(self, contest: Contest, action: A) -> Row:
        """The player's dice afterwards, or `IllegalMove`."""
