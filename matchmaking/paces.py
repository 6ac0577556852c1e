"""The paces at which a player can ask for a game, and the terms of each."""

from datetime import timedelta
from typing import NamedTuple

from django.db import models

from games.models.games import MOVE_TIMES


class Pace(models.TextChoices):
    LIVE = "live"
    DAILY = "daily"


class Terms(NamedTuple):
    """A pace's clock and length."""

    move_time: timedelta
    wins_needed: int

    def __str__(self) -> str:
        return f"{MOVE_TIMES[self.move_time]} a move, first to {self.wins_needed} rounds"


TERMS: dict[str, Terms] = {
    Pace.LIVE: Terms(timedelta(minutes=5), wins_needed=2),
    Pace.DAILY: Terms(timedelta(days=3), wins_needed=3),
}

DAILY_LIFETIME = timedelta(days=7)

# After each sign of its player, a live request can be matched for the first of these times, and
# stands for the second. An open page gives a sign every 10 seconds: see match-banner.js.
PRESENT_FOR = timedelta(seconds=30)
LIVE_LIFETIME = timedelta(minutes=2)
# An open page no longer counts once its player has done nothing on the site for this long.
IDLE_AFTER = timedelta(minutes=10)
