"""Tags for the panels that the workshop shows: a recipe's strength, and the personal button."""

from typing import Any

from django import template
from django.template import RequestContext

from accounts.models import Player
from analysis.models import PersonalButton
from analysis.personal_button.earning import GAMES_NEEDED, games_counted
from analysis.strength.report import StrengthReport

register = template.Library()


@register.inclusion_tag("analysis/_strength_panel.html", takes_context=True)
def strength_panel(context: RequestContext, recipe: str, starts: bool = False) -> dict[str, Any]:
    """Render a recipe's simulated strength. With `starts`, the browser asks for it itself."""
    return {
        "recipe": recipe,
        "report": StrengthReport.of(recipe),
        "starts": starts,
        "user": context["user"],
        "page": context.request.path,
    }


@register.inclusion_tag("analysis/_personal_button_progress.html")
def personal_button_progress(player: Player) -> dict[str, Any]:
    """Render how near the player is to having a personal button."""
    earned = PersonalButton.objects.filter(player=player).select_related("button").first()
    games = GAMES_NEEDED if earned else games_counted(player)
    return {"player": player, "earned": earned, "games": games, "needed": GAMES_NEEDED}
