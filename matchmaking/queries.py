"""Read a player's own requests, and other people's that they could be matched with."""

from accounts.models import Player
from accounts.safety.block_queries import blocked_either_way
from games.models.games import Viewer
from infra.prepared import Param, PreparedQuery
from matchmaking.models import MatchRequest, MatchRequestQuerySet

_OWN = PreparedQuery(lambda: MatchRequest.objects.filter(player=Param("player")).order_by("pk"))


def requests_of(player: Player) -> dict[str, MatchRequest]:
    """Return the player's latest request at each pace, whether or not it still stands."""
    return {each.pace: each for each in _OWN.all(player=player.pk)}


def open_to(viewer: Viewer) -> MatchRequestQuerySet:
    """Return other people's available requests, less any with a block either way."""
    available = MatchRequest.objects.available()
    if not viewer.is_authenticated:
        return available
    return available.exclude(player=viewer).exclude(player__in=blocked_either_way(viewer))
