"""The log, in sentences."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import F, Prefetch, QuerySet, prefetch_related_objects

from buttonmen import narrate
from buttonmen.events import Attacked, Event, GameEnded, Passed, Rerolled, RoundBegan, RoundEnded
from games.models import Game, Move
from games.models.moves import events_in, with_events_as_text
from games.models.statements import Blank, Reading

SHOWN = 20  # moves, at the table
REMEMBERED = 2048  # moves; a table tells the same ones over again each time that it is drawn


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


def shown_moves(game: Game) -> list[Move]:
    """The first of `newest_moves`."""
    return _SHOWN.all(game=game.pk, version=game.version)


def read_last_moves(games: Sequence[Game], count: int) -> None:
    """Give each game its `last_moves`, newest first, in one query for all that lack them."""
    if unread := [game for game in games if not hasattr(game, "last_moves")]:
        last = _to_tell(Move.objects.filter(version__gt=F("game__version") - count))
        prefetch_related_objects(unread, Prefetch("moves", last, to_attr="last_moves"))


def _to_tell(moves: QuerySet[Move]) -> QuerySet[Move]:
    return with_events_as_text(moves).defer("stored_draws", "stored_position").order_by("-version")


_SHOWN = Reading(
    lambda: _to_tell(Move.objects.filter(game=Blank("game"), version__lte=Blank("version")))[:SHOWN]
)


def entries(game: Game, moves: Iterable[Move]) -> list[Entry]:
    names, is_aborted = tuple(game.seat_names()), game.status == Game.Status.ABORTED
    is_forfeit = game.is_forfeit

    def entry_of(move: Move) -> Entry:
        sentences = _sentences(move.events_json, names, is_aborted, is_forfeit)
        return Entry(move.version, move.seat, move.made_at, list(sentences))

    told = map(entry_of, moves)
    return [entry for entry in told if entry.sentences]


def _told(event: Event, names: Sequence[str], is_aborted: bool, is_forfeit: bool) -> str:
    if isinstance(event, GameEnded) and is_aborted:
        return "It had not really begun, so the game was aborted."
    if isinstance(event, GameEnded) and is_forfeit:
        return f"{names[event.winners[0]]} won by forfeit, which changes no rating."
    return narrate(event, names)


@lru_cache(maxsize=REMEMBERED)
def _sentences(
    events: str, names: tuple[str, ...], is_aborted: bool, is_forfeit: bool
) -> tuple[Sentence, ...]:
    return tuple(
        Sentence(
            _told(event, names, is_aborted, is_forfeit),
            is_result=isinstance(event, RoundEnded | GameEnded),
            is_roll=isinstance(event, RoundBegan | Rerolled),
            is_turn=isinstance(event, Attacked | Passed),
            opens_round=isinstance(event, RoundBegan),
        )
        for event in events_in(events)
    )
