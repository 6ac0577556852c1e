"""Play the computer's turns in the background. The queue is simply its awaited seats."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from accounts.models import Player
from buttonmen import Action, random_action
from games.errors import Refused
from games.models import Game, Seat
from games.play.moves import make_move
from infra.jobs import thinking_queue
from infra.jobs.fair_share import FairShare

logger = logging.getLogger(__name__)

_fair_share = FairShare()


def trigger_if_awaited(seats: Sequence[Seat], **_: object) -> None:
    """Wake a worker if one of these newly awaited seats is a computer's."""
    if any(seat.is_computer for seat in seats):
        thinking_queue.trigger()


def play_next_turn() -> bool:
    """Make one computer move, and return False if none could be made.

    It is for the player who has had least time, in their game that has waited longest. A game in
    which the move fails holds up no other.
    """
    for player, turns in _fair_share.in_order(_turns_by_player()):
        for game_id, number in turns:
            try:
                with _fair_share.charging(player):
                    _play_turn(Game.objects.with_seats().get(pk=game_id), number)
            except Exception:
                logger.exception(
                    "The computer cannot move in game %s, and will try again.", game_id
                )
            else:
                return True
    return False


def _turns_by_player() -> dict[int, list[tuple[int, int]]]:
    """Return the game and seat of each awaited move, under everyone who waits for it.

    Those are the people still in the game, or its host if there are none.
    """
    computers = list(Player.objects.computers())  # first, so that only their turns are read
    awaited = Seat.objects.filter(player__in=computers, awaited_since__isnull=False)
    seats = Seat.objects.filter(game__in=awaited.values("game"), has_left=False).order_by()
    people = defaultdict(set)
    for game, player in seats.exclude(player__in=computers).values_list("game", "player"):
        people[game].add(player)
    turns = defaultdict(list)
    oldest_first = awaited.order_by("game__changed_at")
    for game, number, host in oldest_first.values_list("game", "number", "game__host"):
        for player in people[game] - {None} or {host}:
            turns[player].append((game, number))
    return turns


def _play_turn(game: Game, number: int) -> None:
    """Choose and make the computer's move for seat `number`, or a random one if that fails."""
    seat = game.all_seats[number]
    view = game.view_for([seat])
    assert view is not None
    assert seat.player is not None
    if not seat.is_awaited or _has_moved_on(game, seat):
        return
    try:
        action = thinking_queue.run_in_child(
            "games.computer.child_process_calls.choose_move", seat.player.level, view, number
        )
        _submit_move(game, seat, action)
    except (thinking_queue.ComputationFailed, Refused):
        logger.exception("The computer found no move in game %s, so it plays any.", game.pk)
        _submit_move(game, seat, random_action(view, number, Random()))


def _submit_move(game: Game, seat: Seat, action: Action) -> None:
    """Make the move, ignoring a refusal if the game has changed meanwhile."""
    assert seat.player is not None
    try:
        make_move(game.pk, seat.player, seat.number, game.version, action)
    except Refused:
        if not _has_moved_on(game, seat):  # as when another worker was first, or somebody resigned
            raise


def _has_moved_on(game: Game, seat: Seat) -> bool:
    """Return True if the game has changed, or the seat has answered in secret."""
    unanswered = Seat.objects.filter(pk=seat.pk, awaited_since__isnull=False)
    return not unanswered.filter(game__version=game.version).exists()
