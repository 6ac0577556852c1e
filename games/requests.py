from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from accounts.models import Player
from games.models import Game


class Request(HttpRequest):
    htmx: HtmxDetails
    watched: Game  # only after `watched_game`


class PlayerRequest(Request):
    """A request that has passed `login_required`."""

    user: Player
