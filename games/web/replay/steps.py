"""The moves that a replay stops at, and the navigation between them."""

import re
from functools import cached_property
from typing import NamedTuple

from buttonmen.events import RoundBegan
from games.models import Game, Move
from games.web.table import game_log


class ReplayStep(NamedTuple):
    number: int  # the move's version
    is_start: bool
    sentences: list[game_log.Sentence]


def is_step(move: Move) -> bool:
    """Return False for a move with no events: a secret Auxiliary yes, shown when the offer ends."""
    return move.seat is None or bool(move.events)


def find_step(game: Game, number: str | None) -> Move | None:
    """Return the replay step with this number, or the first move if there is no number."""
    moves = game.moves.filter(version__lte=game.version)
    if number is None:
        return moves.order_by("version").first()
    move = moves.filter(version=number).first() if re.fullmatch("[0-9]{1,9}", number) else None
    return move if move and is_step(move) else None


class ReplaySteps:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._moves = list(filter(is_step, game_log.newest_moves(game).reverse()))
        self.numbers = [move.version for move in self._moves]

    @cached_property
    def with_sentences(self) -> list[ReplayStep]:
        """Return every step with the sentences that describe it."""
        entries = iter(game_log.log_entries(self._game, self._moves))
        return [
            ReplayStep(
                move.version, move.seat is None, next(entries).sentences if move.events else []
            )
            for move in self._moves
        ]

    @cached_property
    def rounds(self) -> dict[int, int]:
        """Map each round's number to the move that rolled its dice."""
        return {
            event.round: move.version
            for move in self._moves
            for event in move.events
            if isinstance(event, RoundBegan)
        }

    def neighbours(self, number: int) -> dict[str, int]:
        """Return the first, previous, next and last step's numbers. They stop at either end."""
        place, last = self.numbers.index(number), len(self.numbers) - 1
        places = {"first": 0, "previous": max(place - 1, 0), "next": min(place + 1, last)}
        return {name: self.numbers[at] for name, at in (places | {"last": last}).items()}
