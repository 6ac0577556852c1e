"""Export and erase a player's requests for an opponent."""

from accounts.models import Player
from accounts.personal_data.export import Sections
from matchmaking import actions
from matchmaking.models import MatchRequest


def export(player: Player, **_: object) -> Sections:
    """Return the player's requests, for the download of their data."""
    requests = MatchRequest.objects.filter(player=player).order_by("pk")
    fields = ("pace", "status", "game", "created_at", "present_until", "ends_at")
    return {"opponent_requests": list(requests.values(*fields))}


def forget(player: Player, **_: object) -> None:
    """Delete the requests of a player who is being suspended or deleted.

    It runs before their games are ended, so a game that is just being matched is ended too.
    """
    actions.delete_requests(player)
