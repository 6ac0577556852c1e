"""Whether a player is muted. This runs no query."""

from django.utils import dateformat, timezone

from accounts.models import Player


def is_muted(player: Player) -> bool:
    return player.muted_until is not None and player.muted_until > timezone.now()


def mute_message(player: Player) -> str:
    """Return the sentence that tells a muted player when they can write again."""
    until = dateformat.format(timezone.localtime(player.muted_until, player.zone), "j F Y, H:i T")
    return f"A moderator has muted you until {until}, so you cannot write anything for others."
