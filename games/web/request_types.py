"""Request classes for type checking, with the attributes that middleware and views add."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from accounts.models import Player
from games.models import Game


class Request(HttpRequest):
    htmx: HtmxDetails
    watched: Game  # only after `visible_game_or_404`
    games_waiting: int  # only if the view has had to count them


class PlayerRequest(Request):
    """A request that has passed `login_required`."""

    user: Player
