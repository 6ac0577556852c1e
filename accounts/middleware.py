"""Middleware that records a player's last activity, and activates their time zone."""

from collections.abc import Callable
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts import actions, last_active, time_zones
from accounts.guests import guest_of

View = Callable[[HttpRequest], HttpResponse]

ZONE_COOKIE = "time_zone"  # set by time-zone-cookie.js


def last_active_middleware(get_response: View) -> View:
    """Update `last_active_at` after each request that a player or guest made themselves."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if last_active.is_user_initiated(request, response) and (
            player := request.user if request.user.is_authenticated else guest_of(request)
        ):
            last_active.record_activity(player)
        return response

    return middleware


def time_zone_middleware(get_response: View) -> View:
    """Handle each request in the player's time zone, or in a visitor's browser's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Loading the user for an image would cost two queries and make its caching vary by cookie.
        if request.headers.get("Accept", "").startswith("image/"):
            return get_response(request)
        with timezone.override(_zone_of(request)):
            return get_response(request)

    return middleware


def _zone_of(request: HttpRequest) -> ZoneInfo:
    """Return the request's time zone, saving the browser's for a player who has none."""
    guess = time_zones.named(request.COOKIES.get(ZONE_COOKIE, ""))
    if not request.user.is_authenticated:
        return guess or time_zones.UTC
    if guess and not request.user.time_zone:
        actions.guess_time_zone(request.user, guess.key)
    return request.user.zone
