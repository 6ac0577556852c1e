"""The count of games that are waiting on a player, which every page shows."""

from collections.abc import Callable

from django.http import HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django_htmx.http import trigger_client_event

from games.models.games import Viewer
from games.play.waiting_games import count_waiting
from games.web.request_types import Request

MAX_ICON_COUNT = 9


def games_waiting(viewer: Viewer) -> int:
    """Return how many turns the viewer has to take and challenges to answer."""
    return count_waiting(viewer).games if viewer.is_authenticated else 0


def icon_url(count: int) -> str:
    """Return the URL of the site's icon with this count on it."""
    if not count:
        return static("icon.svg")
    return reverse("waiting_icon", args=[min(count, MAX_ICON_COUNT + 1)])


def waiting_count_middleware(
    get_response: Callable[[Request], HttpResponse],
) -> Callable[[Request], HttpResponse]:
    """Send the count as an htmx event with each live update, which redraws only part of a page."""

    def middleware(request: Request) -> HttpResponse:
        response = get_response(request)
        is_redrawn = request.htmx.target == "live" and response.status_code < 500
        if is_redrawn and request.user.is_authenticated:
            is_counted = hasattr(request, "games_waiting")
            count = request.games_waiting if is_counted else games_waiting(request.user)
            news = {"count": count, "icon": icon_url(count)}
            # By then htmx has set the new title, which the count goes in front of.
            trigger_client_event(response, "games-waiting", news, after="settle")
        return response

    return middleware
