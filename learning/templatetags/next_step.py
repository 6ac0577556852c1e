"""The template tag with which a finished game's table finds what to offer next."""

from django import template

from games.models import Game
from games.web.request_types import PlayerRequest
from learning.next_step import NextStep

register = template.Library()


@register.simple_tag
def next_step(request: PlayerRequest, game: Game, other_turns: int) -> NextStep:
    return NextStep(request, game, other_turns)
