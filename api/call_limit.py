"""The rate limit on one account's calls, shared by both APIs.

Each accepted move refunds some calls, so a bot that plays as fast as it can never runs out, while
one that only polls does.

Each web process counts in its own memory. That costs no query, and works while Redis is down.
"""

import threading
import time
from collections import defaultdict

from accounts.models import Player
from infra.rate_limits import MINUTE, RateLimit, TokenBucket

LIMIT = RateLimit(600, MINUTE)
REFUND_PER_MOVE = 20  # calls

_buckets: defaultdict[int, TokenBucket] = defaultdict(lambda: TokenBucket(LIMIT))  # by player id
_lock = threading.Lock()


class TooManyCalls(Exception):
    """The account may call again after `wait` seconds."""

    def __init__(self, wait: int) -> None:
        super().__init__(f"This account is making too many calls. Try again in {wait} s.")
        self.wait = wait


def spend(player: Player) -> None:
    """Count one call, or raise `TooManyCalls`."""
    with _lock:
        if wait := _buckets[player.pk].take(time.monotonic()):
            raise TooManyCalls(wait)


def refund_for_move(player: Player) -> None:
    """Refund some calls, for a move that was accepted and was not a repeat."""
    with _lock:
        _buckets[player.pk].refund(REFUND_PER_MOVE)


def reset() -> None:
    """Forget every account's calls."""
    with _lock:
        _buckets.clear()
