"""Where a player's mail may go."""

from django.conf import settings

from accounts.models import Player


def must_confirm(player: Player) -> bool:
    """Whether the player has yet to show that their address is theirs.

    Mail that never leaves the server can bother no stranger, so it needs no confirmation.
    """
    return settings.BUTTONMEN_SENDS_MAIL and not player.email_confirmed


def game_mail_address(player: Player) -> str | None:
    """The address for mail about the player's games, if they may be sent any."""
    if not player.is_active or must_confirm(player):
        return None
    return player.email or None
