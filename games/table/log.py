"""The log, in sentences."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Prefetch, QuerySet, prefetch_related_objects

from buttonmen import narrate
from buttonmen.events import Attacked, Event, GameEnded, Passed, Rerolled, RoundBegan, RoundEnded
from games.models import Game, Move


class Sentence(NamedTuple):
    text: str
    is_result: bool = False  # of a round or the game
    is_roll: bool = False
    is_turn: bool = False  # an attack or a pass
    opens_round: bool = False


class Entry(NamedTuple):
    version: int
    seat: int | None
    made_at: datetime
    sentences: list[Sentence]


def newest_moves(game: Game) -> QuerySet[Move]:
    """None made since `game` was read."""
    return _to_tell(game.moves.filter(version__lte=game.version))


def read_last_moves(games: Sequence[Game], count: int) -> None:
    """Give each game its `last_moves`, newest first, in one query for all that lack them."""
    if unread := [game for game in games if not hasattr(game, "last_moves")]:
        last = _to_tell(Move.objects.filter(version__gt=F("game__version") - count))
        prefetch_related_objects(unread, Prefetch("moves", last, to_attr="last_moves"))


def _to_tell(moves: QuerySet[Move]) -> QuerySet[Move]:
    return moves.defer("stored_draws", "stored_position").order_by("-version")


def entries(game: Game, moves: Iterable[Move]) -> list[Entry]:
    names = game.seat_names()
    told = (Entry(m.version, m.seat, m.made_at, _sentences(m, names, game)) for m in moves)
    return [entry for entry in told if entry.sentences]


def _told(event: Event, names: list[str], game: Game) -> str:
    if isinstance(event, GameEnded) and game.status == Game.Status.ABORTED:
        return "It had not really begun, so the game was aborted."
    return narrate(event, names)


def _sentences(move: Move, names: list[str], game: Game) -> list[Sentence]:
    return [
        Sentence(
            _told(event, names, game),
            is_result=isinstance(event, RoundEnded | GameEnded),
            is_roll=isinstance(event, RoundBegan | Rerolled),
            is_turn=isinstance(event, Attacked | Passed),
            opens_round=isinstance(event, RoundBegan),
        )
        for event in move.events
    ]
