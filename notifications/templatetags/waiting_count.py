from django import template

from games.models.games import Viewer
from notifications.inbox import waiting_count

register = template.Library()

register.filter("waiting_icon", waiting_count.icon_url)


@register.simple_tag
def count_waiting(viewer: Viewer | None) -> int:
    """The page for a server error is drawn without a viewer."""
    return waiting_count.games_waiting(viewer) if viewer else 0
