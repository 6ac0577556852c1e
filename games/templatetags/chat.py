from django import template

from games.models import Game
from games.models.games import Viewer
from games.web.chat.panel import ChatPanel

register = template.Library()


@register.simple_tag
def chat_of(game: Game, viewer: Viewer, before: int | None = None) -> ChatPanel:
    return ChatPanel(game, viewer, before)
