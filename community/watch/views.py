"""The list of games to watch, and the small tables that other pages fetch."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import allow_guests
from community.watch import small_table
from community.watch.filters import WatchFilter
from community.watch.queries import load_games, public_games_under_way
from games.web.access import visible_game
from games.web.replay.steps import find_step
from games.web.request_types import Request

PAGE_LENGTH = 30
MAX_GAMES_LISTED = 600  # so that no request reads every game
FILTER_ORDER = ("player", "button", "format", "rating", "rated", "clock")


@require_safe
@never_cache
def index(request: Request) -> HttpResponse:
    """List the public games in progress that fit the filters, latest move first."""
    games = public_games_under_way(None, request.user)
    found = WatchFilter(request.GET, games, request.user)
    ids = list(found.qs.values_list("pk", flat=True)[: MAX_GAMES_LISTED + 1])
    page = Paginator(ids[:MAX_GAMES_LISTED], PAGE_LENGTH).get_page(request.GET.get("page"))
    context = {
        "fields": [found.form[name] for name in FILTER_ORDER],
        "is_filtered": any(request.GET.get(name) for name in FILTER_ORDER),
        "has_more": len(ids) > MAX_GAMES_LISTED,
        "page": page,
        "games": load_games(list(page)),
    }
    return render(request, "community/watch/index.html", context)


@require_safe
@never_cache
@allow_guests
def dice(request: Request, pk: int, number: str | None = None) -> HttpResponse:
    """Send a small table for after move `number`, or for now.

    A private game is answered just as a missing one is.
    """
    game, context = visible_game(pk, request.user), None
    if game and number is None:
        context = small_table.at_present(game)
    elif game and (move := find_step(game, number)):
        context = small_table.after_move(game, move)
    if context is None:
        raise Http404
    return render(request, "community/watch/_small_table.html", context)
