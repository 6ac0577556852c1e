"""Request and compute the computer's advice on a move, in a game with no other person in it."""

import logging
import time
from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import Player
from buttonmen import storage
from games.errors import NotYourSeat, Refused
from games.models import Advice, Game
from infra.batch_delete import delete_in_batches
from infra.jobs import thinking_queue
from infra.jobs.fair_share import FairShare
from infra.rate_limits import HOUR, RateLimit

logger = logging.getLogger(__name__)

MAX_REQUESTS_PER_HOUR = 120
RETENTION = timedelta(days=1)
WAIT_TIMEOUT = 2  # seconds for which a request waits for its answer

_fair_share = FairShare()


@transaction.atomic
def request_advice(game_id: int, player: Player) -> Advice | None:
    """Queue a request for advice and return it, or None if this turn already has one."""
    game = Game.objects.locked(game_id)
    if not game.seats_of(player):
        raise NotYourSeat("You are not playing in this game.")
    if not game.is_solo:
        raise NotYourSeat("There is no advice in a game with another person in it.")
    seat = next((each for each in game.seats_of(player) if each.is_awaited), None)
    if seat is None or seat.awaited_since is None or game.status != Game.Status.PLAYING:
        raise Refused("It is not your turn.")
    if Advice.objects.filter(seat=seat, question=seat.awaited_since).exists():
        return None
    asked = Advice.objects.filter(seat__player=player)
    if RateLimit(MAX_REQUESTS_PER_HOUR, HOUR).wait_for_rows(asked, "asked_at"):
        raise Refused(
            f"You have asked for advice {MAX_REQUESTS_PER_HOUR} times in an hour, "
            "which is the limit. This move is up to you."
        )
    thinking_queue.trigger()
    return Advice.objects.create(seat=seat, question=seat.awaited_since)


def wait_for(advice: Advice) -> None:
    """Wait briefly for the answer, so that it usually comes with the page without JavaScript."""
    pending = Advice.objects.filter(pk=advice.pk, is_pending=True)
    deadline = time.monotonic() + WAIT_TIMEOUT
    while time.monotonic() < deadline and pending.exists():
        time.sleep(0.05)


def answer_next_request() -> bool:
    """Answer the oldest request of the player who has had least time. Return False if none."""
    pending = Advice.objects.filter(is_pending=True)
    oldest: dict[int, int] = {}
    for player, pk in pending.order_by("pk").values_list("seat__player", "pk"):
        oldest.setdefault(player, pk)
    for player, pk in _fair_share.in_order(oldest):
        if advice := pending.select_related("seat__game").filter(pk=pk).first():
            with _fair_share.charging(player):
                pending.filter(pk=pk).update(is_pending=False, **_compute_advice(advice))
            return True
    return False


def _compute_advice(advice: Advice) -> dict[str, object]:
    """Find the best move in the child process, and return the `Advice` fields to save."""
    seat = advice.seat
    if seat.awaited_since != advice.question:
        return {}  # the player has moved since asking
    try:
        action, chance, is_exact = thinking_queue.run_in_child(
            "games.computer.child_process_calls.best_move", seat.game.view_for([seat]), seat.number
        )
    except thinking_queue.ComputationFailed:
        logger.exception("The computer has no advice in game %s.", seat.game_id)
        return {}
    return {"stored_action": storage.dump(action), "chance": chance, "is_exact": is_exact}


def delete_old(now: datetime) -> None:
    """Delete the advice that was asked for more than `RETENTION` before this time."""
    delete_in_batches(Advice.objects.filter(asked_at__lt=now - RETENTION))
