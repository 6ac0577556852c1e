"""The list of players online. It comes from the database, so all web processes agree on it."""

from datetime import datetime, timedelta
from typing import NamedTuple
from zlib import crc32

from django.conf import settings
from django.utils import timezone

from accounts.models import Player
from accounts.safety.block_queries import blocked_either_way
from games.setup.challenge_checks import open_to_challenge

MAX_PLAYERS_LISTED = 30
ONLINE_WINDOW = timedelta(minutes=10)


class OnlinePlayers(NamedTuple):
    players: list[Player]  # the most recently active, sorted by name for a stable order
    total: int
    open_to_challenge: set[int]  # the ids of those listed who take the viewer's challenges

    @property
    def unlisted(self) -> int:
        return self.total - len(self.players)

    @property
    def stamp(self) -> str:
        shown = [(player.username, player.pk in self.open_to_challenge) for player in self.players]
        return f"{self.total}-{crc32(repr(shown).encode())}"


def online_since() -> datetime:
    """Return the time since which a player must have been active to count as online."""
    # If activity is recorded less often than the window, widen the window to match.
    return timezone.now() - max(ONLINE_WINDOW, timedelta(seconds=settings.BUTTONMEN_ACTIVE_SECONDS))


def others_online(viewer: Player) -> OnlinePlayers:
    """Return the recently active players, less guests, the viewer and anyone blocked either way."""
    active = Player.objects.filter(is_active=True, last_active_at__gte=online_since())
    others = active.filter(is_guest=False).exclude(pk=viewer.pk)
    others = others.exclude(pk__in=blocked_either_way(viewer))
    latest = others.order_by("-last_active_at")[:MAX_PLAYERS_LISTED]
    listed = sorted(latest, key=lambda player: player.username.lower())
    return OnlinePlayers(listed, others.count(), open_to_challenge(listed, viewer))
