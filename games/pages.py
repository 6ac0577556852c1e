"""A game keeps one address for life. It leads to the lobby until play begins, then to the table."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache

from games.access import watched_game
from games.lobby import views as lobby
from games.requests import Request
from games.table import views as table


@never_cache
def game(request: Request, pk: int) -> HttpResponse:
    if request.method in ("GET", "HEAD") and not (watched := watched_game(request, pk)).has_started:
        return lobby.gathering(request, watched)
    return table.table(request, pk)
