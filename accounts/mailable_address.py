"""Whether a player's email address may be sent mail about games."""

from django.conf import settings

from accounts.models import Player


def must_confirm(player: Player) -> bool:
    """Return True if the player has yet to confirm their address.

    A site that sends no mail cannot bother a stranger, so it asks for no confirmation.
    """
    return settings.BUTTONMEN_SENDS_MAIL and not player.email_confirmed


def game_mail_address(player: Player) -> str | None:
    """Return the address for mail about the player's games, or None if they may get none."""
    if not player.is_active or must_confirm(player):
        return None
    return player.email or None
