"""The base class of game formats, which decide who acts, whom they may attack and who has won."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen.attack_state import AttackRules
from buttonmen.events import Event
from buttonmen.move_interfaces import Preparation
from buttonmen.position import Position, Rules, Seat
from buttonmen.randomness import Chance


class Verdict(NamedTuple):
    """The result of a round, or of the game."""

    winner: int | None  # a team; None for a draw
    scores: tuple[int, ...] | None = None  # half points, by seat
    why: tuple[Event, ...] = ()


class TurnRights(NamedTuple):
    """What a seat may do with its turn. Other seats are given by number."""

    foe: int | None = None  # whom it must attack if it can
    attack: tuple[int, ...] = ()  # whom it may attack in any way, the foe included
    punk: tuple[int, ...] = ()  # whom it may attack with a Skill attack only
    tag: tuple[int, ...] = ()
    reroll: bool = False
    regain: bool = False
    must_regain: bool = False


class Format(ABC):
    """The rules of seating, turn order and winning. It leaves the dice's rules to the skills."""

    name: str  # as `Rules.format` holds it
    title: str
    seatings: Sequence[int]  # how many seats it can have
    collections: Sequence[int] = (1,)  # how many buttons a seat can bring
    terms = AttackRules()
    left_out = ""  # dice with these skills are not used
    ties_draw_the_round = False  # otherwise a tied opening roll is just rolled again
    lineup_phase: Preparation | None = None  # its own phase, just before sizes

    # Before the game

    @abstractmethod
    def teams(self, seats: int) -> tuple[int | None, ...]:
        """Return the team of each seat."""

    @abstractmethod
    def check(self, rules: Rules, buttons: int) -> None:
        """Raise `ValueError` unless these rules can be played with so many buttons to a seat."""

    # A round

    def contenders(self, position: Position) -> Sequence[int]:
        """Return the seats that roll for the initiative.

        The lowest two face each other; one alone just has it.
        """
        return position.ring

    @abstractmethod
    def rights(self, position: Position, seat: int) -> TurnRights:
        """Return what the seat may do with its turn."""

    def why_not_attack(self, position: Position, seat: int, other: int) -> str:
        """Return the message that refuses this seat's attack on `other`."""
        return "You can only attack your opponent."

    def why_not_tag(self, position: Position, seat: int, other: int) -> str:
        """Return the message that refuses this seat's tag of `other`."""
        return "There is no tagging in this game."

    def why_not_rest(self, position: Position, seat: int) -> str:
        """Return why the seat may not reroll or regain a die."""
        return "In this game a die is only rerolled by attacking, and never comes back."

    def after_turn(
        self, position: Position, seat: int, other: int | None, chance: Chance, log: list[Event]
    ) -> Position:
        """Apply what follows a turn by `seat`, against `other` if any, before the verdict."""
        return position

    @abstractmethod
    def next_seat(self, position: Position, seat: int) -> int:
        """Return the seat that plays after this one."""

    def advance_turn(self, before: Position, position: Position, seat: int) -> Position:
        """Give the turn to whoever has it after `seat`."""
        return replace(position, to_act=(self.next_seat(position, seat),))

    @abstractmethod
    def verdict(self, position: Position) -> Verdict | None:
        """Return the round's result, or None if it is not over."""

    @abstractmethod
    def surrendered(self, position: Position, seat: int) -> Verdict:
        """Return the round's result when this seat gives it up, or raise `IllegalMove`."""

    # Between rounds

    def tally(self, position: Position, verdict: Verdict) -> tuple[int, ...]:
        """Return each team's wins with this round counted."""
        return tuple(wins + (team == verdict.winner) for team, wins in enumerate(position.wins))

    @abstractmethod
    def result(self, position: Position, verdict: Verdict) -> Verdict | None:
        """Return the game's result, if the round just counted has decided it."""

    def cleared(self, seat: Seat, verdict: Verdict) -> Seat:
        """Return the seat as it goes into the next round."""
        return replace(seat, dice=(), captured=(), spent=(), lost=())

    # Leaving

    def forfeit(self, position: Position, seat: int) -> Verdict | None:
        """Return the game's result now that this seat has left, or None if it goes on."""
        team = position.seats[seat].team
        return None if team is None else Verdict(1 - team)

    def fill_vacancies(self, position: Position, log: list[Event]) -> Position:
        """Fill any place in the ring that a seat has just given up."""
        return position


def leader(wins: Sequence[int]) -> int | None:
    """Return the one of two teams that has more wins, or None if they are level."""
    return None if wins[0] == wins[1] else wins.index(max(wins))
