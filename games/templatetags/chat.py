"""The template tag that gives a page its game's chat."""

from django import template

from games.models import Game
from games.models.games import Viewer
from games.web.chat.panel import ChatPanel

register = template.Library()


@register.simple_tag
def chat_of(game: Game, viewer: Viewer, before: int | None = None) -> ChatPanel:
    """Return the viewer's chat panel, with the messages before number `before` if it is given."""
    return ChatPanel(game, viewer, before)
