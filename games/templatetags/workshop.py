"""Template tags for the parts of a workshop button's page."""

from typing import Any
from uuid import uuid4

from django import template
from django.conf import settings

from accounts.models import Player
from games.models import Button

register = template.Library()


@register.inclusion_tag("games/web/workshop/_sharing_panel.html")
def sharing_panel(button: Button) -> dict[str, Any]:
    """Render the choice of who may play the button, and its link. This is for its author alone."""
    path = button.shared_path
    return {"button": button, "link": path and settings.SITE_URL + path}


@register.inclusion_tag("games/web/workshop/_play_computer.html")
def play_computer_form(action: str) -> dict[str, Any]:
    """Render the form that starts a game against the computer with one tap."""
    return {"action": action, "levels": Player.Level.choices, "token": uuid4().hex}
