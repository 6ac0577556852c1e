"""The computer's turns. An awaited seat is all the record that one needs."""

import logging
from collections.abc import Sequence
from random import Random

from accounts.models import Player
from buttonmen import Action, random_action
from games.computer import thinking
from games.errors import Refused
from games.models import Game, Seat
from games.table.actions import make_move

logger = logging.getLogger(__name__)


def nudge_if_awaited(seats: Sequence[Seat], **_: object) -> None:
    if any(seat.is_computer for seat in seats):
        thinking.nudge()


def take_a_turn() -> bool:
    """In the game that has waited longest. One that cannot be played in holds up no other."""
    computers = list(Player.objects.computers())  # first, so that only their turns are read
    awaited = Seat.objects.filter(player__in=computers, awaited_since__isnull=False)
    for game_id, number in awaited.order_by("game__changed_at").values_list("game", "number"):
        try:
            _play(Game.objects.with_seats().get(pk=game_id), number)
        except Exception:
            logger.exception("The computer cannot move in game %s, and will try again.", game_id)
        else:
            return True
    return False


def _play(game: Game, number: int) -> None:
    seat = game.all_seats[number]
    view = game.view_for([seat])
    assert view is not None
    assert seat.player is not None
    if not seat.is_awaited or _has_moved_on(game, seat):
        return
    try:
        action = thinking.think("games.computer.brain.choose", seat.player.level, view, number)
        _make(game, seat, action)
    except (thinking.ThinkingFailed, Refused):
        logger.exception("The computer found no move in game %s, so it plays any.", game.pk)
        _make(game, seat, random_action(view, number, Random()))


def _make(game: Game, seat: Seat, action: Action) -> None:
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
