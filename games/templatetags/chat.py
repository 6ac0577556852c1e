from django import template

from games.chat.panel import Chat
from games.models import Game
from games.models.games import Viewer

register = template.Library()


@register.simple_tag
def chat_of(game: Game, viewer: Viewer, before: int | None = None) -> Chat:
    return Chat(game, viewer, before)
