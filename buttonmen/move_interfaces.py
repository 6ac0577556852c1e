"""Base classes for the moves, other than attacks, that a skill or format can add."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from buttonmen.actions import Action
from buttonmen.dice import Row
from buttonmen.events import Event
from buttonmen.position import Phase, Position, Rules
from buttonmen.randomness import Chance
from buttonmen.working_seat import WorkingSeat

A = TypeVar("A", bound=Action)


class Preparation(ABC):
    """A phase before the opening roll. It is over when no seat is left to act."""

    phase: Phase

    @abstractmethod
    def begin(self, position: Position) -> Position:
        """Return the position with the seats to ask, if there are any, in `to_act`."""

    @abstractmethod
    def moves(self, position: Position, seat: int) -> Iterator[Action]:
        """Yield the seat's legal moves."""

    @abstractmethod
    def act(self, position: Position, seat: int, action: Action, log: list[Event]) -> Position:
        """Apply the seat's move, or raise `IllegalMove`."""

    def after_answers(self, position: Position, seat: int) -> Position:
        """Apply whatever happens once this seat has answered its last question."""
        return position

    def finish(self, position: Position, chance: Chance, log: list[Event]) -> Position:
        """Apply whatever happens once everyone has answered."""
        return position


@dataclass(frozen=True)
class InitiativeContest:
    """The contest for the initiative, as the player who lacks it sees it."""

    rules: Rules
    dice: Row
    wins: Callable[[Row], bool]  # would this row take the initiative outright?


class InitiativeReaction(ABC, Generic[A]):
    """A move in answer to losing the initiative. If it does not win it back, play begins."""

    action: type[A]

    @abstractmethod
    def moves(self, contest: InitiativeContest) -> Iterator[A]:
        """Yield every legal move of this kind. The first must be quick to find."""

    @abstractmethod
    def make(self, contest: InitiativeContest, side: WorkingSeat, action: A) -> None:
        """Apply the move to the seat's dice, or raise `IllegalMove`."""


class Manoeuvre(ABC, Generic[A]):
    """A way to spend a turn that is neither an attack nor a pass, and is never compulsory."""

    action: type[A]

    @abstractmethod
    def moves(self, own: Row, theirs: Row) -> Iterator[A]:
        """Yield every legal move of this kind."""

    @abstractmethod
    def make(self, own: WorkingSeat, theirs: WorkingSeat, action: A) -> None:
        """Apply the move to both seats' dice, or raise `IllegalMove`."""
