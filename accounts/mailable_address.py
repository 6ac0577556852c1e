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
    return confirmed_address(player) if player.is_active else None


def confirmed_address(player: Player) -> str | None:
    """Return the player's address if it may be sent mail, even while they are suspended."""
    return None if must_confirm(player) else player.email or None
