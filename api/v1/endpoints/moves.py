"""Endpoints that list the legal moves, play a move, and claim a game on time."""

from collections.abc import Iterable, Iterator
from time import thread_time
from typing import Any

from ninja import Query, Router, Status
from pydantic import Field

from accounts import last_active
from api import call_limit
from api.v1 import msgspec_fields
from api.v1.auth import ApiRequest
from api.v1.base_schemas import MAX_SAFE_INTEGER, Page, Paging, RequestBody
from api.v1.endpoints.game_schema import Game, get_visible_game, serialize_game
from api.v1.errors import ApiError
from buttonmen import Action, Attack, Auxiliary, Resign, legal_actions, storage
from buttonmen.recipes import MAX_SIDES
from games import models
from games.clocks import timeouts as clocks
from games.errors import NotYourSeat, Refused
from games.play.moves import make_move

# The list is made from its start for each page, so these bound the work of one call.
MAX_OFFSET = 10_000
MAX_LISTING_CPU_SECONDS = 0.5  # a move with Fire help can take a hundred times the usual

router = Router(tags=["Moves"])


class Move(RequestBody):
    version: int = Field(ge=0, le=MAX_SAFE_INTEGER, description="Of the game, as you last read it.")
    seat: int = Field(ge=0, le=MAX_SAFE_INTEGER)
    action: msgspec_fields.Action


class MovePage(Page[Move]):
    pass


class MoveFilter(Paging):
    offset: int = Field(default=0, ge=0, le=MAX_OFFSET, description="How many items to skip.")
    seat: int | None = Field(default=None, description="By default, the first that awaits you.")


@router.get("/games/{int:id}/moves", response=MovePage, summary="Your legal moves")
def list_moves(request: ApiRequest, id: int, wanted: Query[MoveFilter]) -> MovePage:
    """Post any of them back as it is. The list is empty unless you are to move, and it leaves out
    `Surrender` and `Resign`. A legal move is accepted even if it lies too deep to be listed."""
    game = get_visible_game(request.player, id)
    own = game.seats_of(request.player)
    if wanted.seat is not None and wanted.seat not in (seat.number for seat in own):
        raise NotYourSeat("That is not your seat.")
    asked = (each.number for each in own if each.is_awaited and wanted.seat in (None, each.number))
    seat, position = next(asked, None), game.view_for(own)
    if seat is None or position is None:
        return MovePage(items=[], more=False)
    actions, more = wanted.paginate(_within_cpu_limit(legal_actions(position, seat)))
    moves = [Move(version=game.version, seat=seat, action=action) for action in actions]
    return MovePage(items=moves, more=more)


@router.post("/games/{int:id}/moves", response={201: Game, 200: Game}, summary="Move, or resign")
def play_move(request: ApiRequest, id: int, move: Move) -> Status[Any]:
    """The status is 201 if this request made the move, and 200 if an earlier copy of it did.
    `Resign` is good at any version, and out of turn."""
    player = request.player
    _check_sendable(move.action)
    try:
        game = make_move(id, player, move.seat, move.version, move.action)
    except (NotYourSeat, models.Game.DoesNotExist):
        get_visible_game(player, id)  # an outsider is not told that a private game exists
        raise
    except Refused:
        game = get_visible_game(player, id)
        if _was_already_played(game, move):
            return Status(200, serialize_game(game, player))
        _check_not_stale(game, move)
        raise
    call_limit.refund_for_move(player)
    if not game.offers_auxiliary:  # showing as online would reveal a secret Auxiliary yes
        last_active.record_activity(player)
    return Status(201, serialize_game(game, player))


@router.post("/games/{int:id}/claim", response=Game, summary="Claim a game on time")
def claim_game(request: ApiRequest, id: int) -> Game:
    """When `may_claim` is true. The opponents who are out of time forfeit."""
    game = get_visible_game(request.player, id)
    return serialize_game(clocks.claim(game.pk, request.player), request.player)


def _within_cpu_limit(actions: Iterable[Action]) -> Iterator[Action]:
    """Yield the actions, and raise `ApiError` if generating them takes too much CPU time."""
    deadline = thread_time() + MAX_LISTING_CPU_SECONDS
    for count, action in enumerate(actions):
        if thread_time() > deadline:
            why = f"This position's moves are too slow to list beyond the first {count:,} or so."
            raise ApiError("invalid", f"offset: {why} Any legal move is still accepted.")
        yield action


def _check_sendable(action: Action) -> None:
    """Refuse field values that the rules would accept, but that must not get into the log."""
    if action == Resign(timed_out=True):
        raise ApiError("invalid", "action: Only the clock can say `timed_out`.")
    if isinstance(action, Attack):
        for die, size in action.turbo.items():
            if die not in action.attackers or not 0 <= size <= MAX_SIDES:
                raise ApiError("invalid", "action: `turbo` takes a size for each Turbo attacker.")


def _was_already_played(game: models.Game, move: Move) -> bool:
    """Return True if this request repeats a move that the seat has already played."""
    if game.all_seats[move.seat].secret_yes_at:
        return move.action == Auxiliary(accept=True)
    own = game.moves.filter(seat=move.seat).order_by("version")
    actions = own.values_list("stored_action", flat=True)
    if isinstance(move.action, Resign):  # good at any version, and always a seat's last move
        answer = actions.last()
    else:
        answer = actions.filter(version__gt=move.version).first()
    return answer is not None and storage.load_action(answer) == move.action


def _check_not_stale(game: models.Game, move: Move) -> None:
    """Raise the `stale` error if the move was refused for its timing, and not by the rules."""
    if game.is_over:
        raise ApiError("stale", "This game is over.")
    if not game.has_started or isinstance(move.action, Resign):
        return
    asked = game.all_seats[move.seat].awaited_since
    if asked is None or not asked <= move.version <= game.version:
        late = f"Seat {move.seat} is not awaited at version {move.version}"
        raise ApiError("stale", f"{late}, so nothing was played. The game is at {game.version}.")
