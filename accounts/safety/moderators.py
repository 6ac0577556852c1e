"""Who may moderate."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import Player


def is_moderator(player: Player | AnonymousUser) -> bool:
    """Return True for a moderator or an administrator. This runs no query."""
    return isinstance(player, Player) and (player.is_moderator or player.is_superuser)
