"""How fast one account may call, over both APIs.

An account has an allowance of calls, which refills with time. Each accepted move earns some back,
so a bot that plays as fast as it can never runs out, and one that only asks and asks does.

Each web process counts for itself. That costs no query, and works while Redis is down.
"""

import math
import threading
import time

from django.conf import settings

from accounts.models import Player

ALLOWANCE = 600  # calls
REFILL = 10  # calls a second
EARNED_BY_A_MOVE = 20

_full_at: dict[int, float] = {}  # by account, when its allowance will be whole again
_lock = threading.Lock()


class TooFast(Exception):
    def __init__(self, wait: int) -> None:
        super().__init__(f"This account is making too many calls. Try again in {wait} s.")
        self.wait = wait


def spend(player: Player) -> None:
    """Count one call, or raise `TooFast`."""
    if not settings.BUTTONMEN_RATE_LIMITS:
        return
    now = time.monotonic()
    with _lock:
        full_at = max(_full_at.get(player.pk, now), now) + 1 / REFILL
        if (overdrawn := full_at - now - ALLOWANCE / REFILL) > 0:
            raise TooFast(math.ceil(overdrawn))
        _full_at[player.pk] = full_at


def earn(player: Player) -> None:
    """For a move that was accepted, and was no repeat."""
    with _lock:
        if player.pk in _full_at:
            _full_at[player.pk] -= EARNED_BY_A_MOVE / REFILL
