from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from accounts.models import Player


class Request(HttpRequest):
    htmx: HtmxDetails


class PlayerRequest(Request):
    """A request that has passed `login_required`."""

    user: Player
