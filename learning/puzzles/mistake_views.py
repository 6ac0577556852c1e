"""The pages of "Learn from your mistakes"."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.errors import Refused
from games.models import Game
from games.web.access import visible_game_or_404
from games.web.request_types import PlayerRequest
from learning.models import GameSearch, PuzzleTry
from learning.puzzles import choosing, search_requests

MAX_TRIES_LISTED = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def mistakes(request: PlayerRequest, pk: int | None = None) -> HttpResponse:
    """Show how many puzzles the player's mistakes have made, in all games or in one.

    A POST has that game searched, or else their latest few.
    """
    player, game = request.user, None if pk is None else _own_game_or_404(request, pk)
    if request.method == "POST":
        try:
            search_requests.request_mistakes(player, game)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    searches, unsearched = (
        GameSearch.objects.filter(player=player),
        search_requests.unsearched_games(player),
    )
    untried = choosing.untried_mistakes(player)
    tried = PuzzleTry.objects.filter(player=player, puzzle__owner=player).select_related("puzzle")
    if game:
        searches, unsearched = searches.filter(game=game), unsearched.filter(pk=game.pk)
        untried, tried = untried.filter(game=game), tried.filter(puzzle__game=game)
    context = {
        "game": game,
        "games_waiting_search": searches.exclude(next_version=None).count(),
        "games_searched": searches.filter(next_version=None).count(),
        "games_to_search": unsearched[: search_requests.GAMES_PER_REQUEST].count(),
        "untried": untried.count(),
        "first": untried.first(),
        "tried": tried.order_by("-pk")[:MAX_TRIES_LISTED],
    }
    return render(request, "learning/puzzles/mistakes.html", context)


@require_safe
@never_cache
@login_required
def next_mistake(request: PlayerRequest) -> HttpResponse:
    return redirect(choosing.untried_mistakes(request.user).first() or "puzzles:mistakes")


def _own_game_or_404(request: PlayerRequest, pk: int) -> Game:
    game = visible_game_or_404(request, pk)
    if not game.seats_of(request.user):
        raise Http404
    return game
