"""Search queued games for puzzles, a slice at a time, as a step of the thinking queue."""

import logging
from itertools import pairwise
from typing import NamedTuple

from django.db import DatabaseError, transaction
from django.utils.crypto import salted_hmac
from msgspec.structs import replace

from accounts.models import Player
from buttonmen import Attack, Button, Pass, Phase, Position, storage
from buttonmen.events import Attacked
from buttonmen.puzzles import Puzzle
from games.models import Move, Seat
from infra.jobs import thinking_queue
from learning.models import GameSearch, StoredPuzzle
from learning.puzzles import catalogue

MOVES_PER_SLICE = 20
MAX_VERSION = 400  # a longer game is searched only this far

logger = logging.getLogger(__name__)


class PlayedTurn(NamedTuple):
    version: int  # the game's, before the move
    position: Position
    action: Attack | Pass


def search_next_slice() -> bool:
    """Search a little more of the next game. Return False if none should be searched now.

    Players' requests go first. The site's own wait until the computer has no move to make.
    """
    waiting = GameSearch.objects.filter(next_version__isnull=False).order_by("pk")
    search = waiting.exclude(player=None).first() or waiting.first()
    if search is None or (search.player_id is None and _computer_is_awaited()):
        return False
    found: list[StoredPuzzle] = []
    try:
        found, next_version = _search_slice(search)
    except DatabaseError:
        raise  # the queue tries again
    except Exception:
        logger.exception("%s failed, and the rest of that game is left out.", search)
        next_version = None
    _save(search, found, next_version)
    return True


def _computer_is_awaited() -> bool:
    computers = list(Player.objects.computers())
    return Seat.objects.filter(player__in=computers, awaited_since__isnull=False).exists()


def _search_slice(search: GameSearch) -> tuple[list[StoredPuzzle], int | None]:
    """Return unsaved rows for the puzzles in the next moves, and the version to go on from."""
    log = Move.objects.filter(
        game=search.game_id, version__range=(search.next_version, MAX_VERSION)
    )
    moves = list(log.order_by("version")[: MOVES_PER_SLICE + 1])
    turns = _turns_in(moves, search)
    puzzles: list[Puzzle | None] = []
    if turns:
        positions = [turn.position for turn in turns]
        puzzles = thinking_queue.run_in_child(
            "learning.puzzles.computation.find_in_slice", positions
        )
    rows = [_row_for(search, *each) for each in zip(turns, puzzles, strict=False)]
    found = [row for row in rows if row]
    if len(puzzles) < len(turns):
        return found, turns[len(puzzles)].version
    return found, moves[-1].version if len(moves) > MOVES_PER_SLICE else None


def _turns_in(moves: list[Move], search: GameSearch) -> list[PlayedTurn]:
    """Return the attacks and passes among these moves. For a player, return only their own."""
    seats = Seat.objects.filter(game=search.game_id)
    if search.player_id:
        seats = seats.filter(player=search.player_id)
    numbers, turns = set(seats.values_list("number", flat=True)), []
    for before, move in pairwise(moves):
        action = storage.load_action(move.stored_action) if move.seat in numbers else None
        if isinstance(action, Attack):  # whose kind its player may have left out
            kinds = (event.kind for event in move.events if isinstance(event, Attacked))
            action = replace(action, kind=next(kinds, action.kind))
        if isinstance(action, Attack | Pass):
            position = storage.load_position(before.stored_position)
            if position.phase is Phase.ATTACK:
                turns.append(PlayedTurn(before.version, position, action))
    return turns


def _row_for(search: GameSearch, turn: PlayedTurn, puzzle: Puzzle | None) -> StoredPuzzle | None:
    """Return an unsaved row for the puzzle, or None if the search has no use for it."""
    if puzzle is None:
        return None
    row = catalogue.new_row(_without_buttons(puzzle), StoredPuzzle.Origin.PUBLIC_GAME)
    row.game_id, row.version = search.game_id, turn.version
    if search.player_id is None:
        return None if row.key in catalogue.shipped() else row
    played = puzzle.move_for(turn.action)
    row.origin, row.owner_id = StoredPuzzle.Origin.MISTAKE, search.player_id
    row.key = salted_hmac("own puzzle", f"{search.player_id} {puzzle.id}").hexdigest()[:20]
    row.stored_mistake = storage.dump(played.action)
    return None if played == puzzle.best else row


def _without_buttons(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle without its buttons, whose names must not outlast their authors."""
    seats = tuple(replace(seat, button=Button("", "")) for seat in puzzle.position.seats)
    return replace(puzzle, position=replace(puzzle.position, seats=seats))


@transaction.atomic
def _save(search: GameSearch, found: list[StoredPuzzle], next_version: int | None) -> None:
    """Save the slice, unless another worker has, or its game or player has been deleted."""
    unchanged = GameSearch.objects.filter(pk=search.pk, next_version=search.next_version)
    if unchanged.update(next_version=next_version):
        StoredPuzzle.objects.bulk_create(found, ignore_conflicts=True)
        GameSearch.objects.filter(pk=search.pk, player=None, next_version=None).delete()
