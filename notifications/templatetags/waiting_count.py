"""Template tags for the count of games waiting on a player, and the icon that shows it."""

from django import template

from games.models.games import Viewer
from notifications.inbox import waiting_count

register = template.Library()

register.filter("waiting_icon", waiting_count.icon_url)


@register.simple_tag
def count_waiting(viewer: Viewer | None) -> int:
    """Return how many games wait on the viewer, or 0 on the error page, which has no viewer."""
    return waiting_count.games_waiting(viewer) if viewer else 0
