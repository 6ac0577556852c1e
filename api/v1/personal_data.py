"""What the API holds about a player: their tokens."""

from accounts.leaving.export import Sections
from accounts.models import Player
from api.v1.tokens.actions import revoke


def export(player: Player, **_: object) -> Sections:
    return {"api_tokens": list(player.tokens.values("name", "scope", "made_at", "used_at"))}


def forget(player: Player, **_: object) -> None:
    revoke(player, player.tokens.all())
