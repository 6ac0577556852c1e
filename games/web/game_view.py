"""A game keeps one address for life. It leads to the lobby until play begins, then to the table."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache

from games.web.access import visible_game_or_404
from games.web.lobby import views as lobby
from games.web.request_types import Request
from games.web.table import views as table


@never_cache
def game(request: Request, pk: int) -> HttpResponse:
    if (
        request.method in ("GET", "HEAD")
        and not (watched := visible_game_or_404(request, pk)).has_started
    ):
        return lobby.render_pending_game(request, watched)
    return table.table(request, pk)
