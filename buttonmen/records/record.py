"""A game record's types. Their field names are the format in docs/developers/file-formats.md."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import astuple, replace

from buttonmen.actions import Action
from buttonmen.base_struct import FrozenStruct
from buttonmen.events import Decided, Event, SizesChosen
from buttonmen.position import Button, Position, Rules
from buttonmen.randomness import Draw


class Uncheckable(ValueError):
    """The file is not the record of a finished game. The message says why, for a player to read."""


class Roll(Draw, frozen=True, array_like=False):
    """A draw with its fields named, as it is for people to read."""


def rolls(draws: Iterable[Draw]) -> tuple[Roll, ...]:
    """Convert stored draws to the record's form."""
    return tuple(Roll(*astuple(draw)) for draw in draws)


class RecordedSeat(FrozenStruct, frozen=True):
    player: str
    buttons: tuple[Button, ...]
    random: bool = False  # its buttons were drawn from the seed


class Move(FrozenStruct, frozen=True):
    """One move and its results. The first has no seat or action: it is the start of the game."""

    number: int
    at: str
    seat: int | None
    action: Action | None  # also None while it is a secret from the reader
    draws: tuple[Roll, ...]
    events: tuple[Event, ...]
    position: Position


class Record(FrozenStruct, frozen=True):
    """A whole game, with what is needed to verify its rolls."""

    game: int
    seats: tuple[RecordedSeat, ...]
    rules: Rules
    seal: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    seed: Annotated[str, Meta(pattern=r"^[ -~]*\Z")] | None  # None until the game is over
    moves: tuple[Move, ...]

    def view_for(self, seats: Collection[int]) -> Self:
        """Return what the holder of `seats` may know while the game is running."""
        secret = self._unrevealed(seats)
        moves = (
            replace(
                move,
                action=None if move.number in secret else move.action,
                position=move.position.view_for(seats),
            )
            for move in self.moves
            # With no event to tell of a move, as with an Auxiliary yes, its being made is secret.
            if move.events or move.number not in secret
        )
        return replace(self, seed=None, moves=tuple(moves))

    def _unrevealed(self, seats: Collection[int]) -> set[int]:
        """Return the numbers of the moves whose choices `Position.view_for` still hides."""
        chosen: dict[int, list[int]] = {}
        for move in self.moves:
            hidden = set(_hidden_seats(move.position, seats))
            chosen = {
                seat: numbers
                for seat, numbers in chosen.items()
                if seat in hidden or move.position.seats[seat].left
            }
            if move.seat is not None and move.seat in hidden:
                is_choice = any(isinstance(each, Decided | SizesChosen) for each in move.events)
                if is_choice or move.seat not in chosen:
                    chosen.setdefault(move.seat, []).append(move.number)
        return {number for numbers in chosen.values() for number in numbers}


def _hidden_seats(position: Position, seats: Collection[int]) -> Iterator[int]:
    """Yield the seats that have a secret from the holder of `seats`."""
    view = position.view_for(seats)
    for number, seat in enumerate(position.seats):
        if seat != view.seats[number] or (number in position.to_act) != (number in view.to_act):
            yield number
