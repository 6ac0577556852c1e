"""Tags for the panels of tournaments that other apps' pages show."""

from typing import Any

from django import template

from accounts.models import Player
from tournaments import queries

register = template.Library()


@register.inclusion_tag("tournaments/_your_tournaments.html")
def your_tournaments(player: Player) -> dict[str, Any]:
    """Render the player's open and running tournaments, for the home page."""
    return {"own": queries.under_way_for(player)}


@register.inclusion_tag("tournaments/_trophies.html")
def trophies(player: Player) -> dict[str, Any]:
    """Render the tournaments that the player has won, for their profile."""
    return {"wins": queries.tournaments_won_by(player)}
