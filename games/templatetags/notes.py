"""The template tag that draws a player's notes beside the table."""

from typing import Any

from django import template

from games.models import Game
from games.models.games import Viewer
from games.models.notes import MAX_NOTES_LENGTH
from games.notes import notes_of

register = template.Library()


@register.inclusion_tag("games/web/notes/panel.html")
def notes_panel(game: Game, viewer: Viewer) -> dict[str, Any]:
    """Draw the viewer's notes, or nothing if they have no seat."""
    if not (viewer.is_authenticated and game.seats_of(viewer)):
        return {}
    text = notes_of(game, viewer)
    return {"game": game, "player": viewer, "text": text, "max_length": MAX_NOTES_LENGTH}
