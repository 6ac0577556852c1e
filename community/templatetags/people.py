"""Template tags with which a profile, a page of `stats`, shows the person and their games."""

from django import template

from accounts.models import Player
from community.people.queries import games_under_way, person
from games.models.games import Viewer

register = template.Library()

register.simple_tag(person)


@register.inclusion_tag("community/people/_games_under_way.html", name="games_under_way")
def games_panel(player: Player, viewer: Viewer) -> dict[str, object]:
    """Render the player's latest public games in progress, if they have any."""
    games, has_more = games_under_way([player], viewer)
    return {"player": player, "games": games, "has_more": has_more}
