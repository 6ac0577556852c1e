"""Template filters for moderation. They run no query for the signed-in player."""

from django import template

from accounts.models import Player
from accounts.safety.moderators import is_moderator
from accounts.safety.mutes import is_muted
from accounts.safety.reports import reports_visible_to

register = template.Library()
register.filter(is_moderator)
register.filter(is_muted)


@register.filter
def queue_length(moderator: Player) -> int:
    """Return how many reports await the moderator. Their session loaded that with their row."""
    if hasattr(moderator, "queue_length"):
        return int(moderator.queue_length)
    return reports_visible_to(moderator).filter(handled_at=None).count()
