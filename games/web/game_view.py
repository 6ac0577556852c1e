"""The view at a game's own URL, which stays the same before and after the game starts."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache

from accounts.guests import allow_guests
from games.web.access import visible_game_or_404
from games.web.lobby import game_setup_views as lobby
from games.web.request_types import Request
from games.web.table import views as table


@never_cache
@allow_guests
def game(request: Request, pk: int) -> HttpResponse:
    """Show the pending game's page until play begins, and the table from then on."""
    if (
        request.method in ("GET", "HEAD")
        and not (found := visible_game_or_404(request, pk)).has_started
    ):
        return lobby.render_pending_game(request, found)
    return table.table(request, pk)
