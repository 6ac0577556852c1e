"""Account signal receivers that export a player's API tokens, or revoke them all."""

from accounts.models import Player
from accounts.personal_data.export import Sections
from api.v1.tokens.actions import revoke


def export(player: Player, **_: object) -> Sections:
    return {
        "api_tokens": list(
            player.tokens.values("name", "scope", "uses_messages", "made_at", "used_at")
        )
    }


def revoke_tokens(player: Player, **_: object) -> None:
    revoke(player, player.tokens.all())
