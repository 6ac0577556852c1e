"""The panels that the pages of other apps show."""

from typing import Any

from django import template

from accounts.models import Player
from tournaments import queries

register = template.Library()


@register.inclusion_tag("tournaments/_yours.html")
def your_tournaments(player: Player) -> dict[str, Any]:
    return {"own": queries.under_way_for(player)}


@register.inclusion_tag("tournaments/_trophies.html")
def trophies(player: Player) -> dict[str, Any]:
    return {"wins": queries.tournaments_won_by(player)}
