"""A position holds all that affects future play, and nothing else: no log, clock or luck."""

from collections.abc import Collection
from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from buttonmen.dice import Recipe, Row
from buttonmen.value import Value


class Button(Value, frozen=True):
    name: str
    recipe: str
    special: str = ""  # a rule of its own; never read off the name


class Rules(Value, frozen=True):
    """What the players agreed before the game."""

    format: str = "duel"
    wins_needed: tuple[int, ...] = (3, 3)  # rounds, by team


class Phase(StrEnum):
    CHOOSE = "choose"
    ROLL = "roll"  # the opening roll is due; `apply` never stops here
    INITIATIVE = "initiative"
    ATTACK = "attack"
    OVER = "over"


class Seat(Value, frozen=True):
    button: Button
    team: int | None  # None for a seat that neither wins nor loses
    recipe: Recipe
    lineup: Row = ()  # the dice at the sizes last revealed, from which each round starts
    secret: Row | None = None  # a lineup that is chosen but not yet revealed
    dice: Row = ()
    captured: Row = ()


class Position(Value, frozen=True):
    rules: Rules
    seats: tuple[Seat, ...]
    phase: Phase
    wins: tuple[int, ...]  # rounds, by team
    to_act: tuple[int, ...] = ()
    round: int = 1
    draws: int = 0
    initiative: int | None = None
    passes: int = 0  # in a row
    ties: int = 0  # full initiative ties in a row
    last_scores: tuple[int, ...] | None = None  # half points, by seat; None if it was not scored
    winner: int | None = None  # the team that won the game

    def with_seat(self, number: int, seat: Seat) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_dice(self, number: int, dice: Row) -> Self:
        return self.with_seat(number, replace(self.seats[number], dice=dice))

    def members(self, team: int | None) -> tuple[int, ...]:
        """The seats of a team. A draw's winner, None, has no members."""
        if team is None:
            return ()
        return tuple(number for number, seat in enumerate(self.seats) if seat.team == team)

    def view_for(self, seats: Collection[int]) -> Self:
        """What the holder of `seats` may know. A spectator holds none."""
        return replace(
            self,
            seats=tuple(
                seat if number in seats else replace(seat, secret=None)
                for number, seat in enumerate(self.seats)
            ),
        )
