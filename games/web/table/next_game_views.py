"""Getting from one game to the next."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.play import waiting_games
from games.web.request_types import PlayerRequest, Request
from games.web.table.table_page import TablePage


@require_safe
@never_cache
@login_required
def next_game(request: PlayerRequest) -> HttpResponse:
    if not waiting_games.next_game(request.user, request.session):
        waiting_games.clear_skips(request.session)
    return _redirect_to_next_game(request, "You have taken all your turns.")


@require_POST
@login_required
def skip(request: PlayerRequest, pk: int) -> HttpResponse:
    waiting_games.skip(request.user, request.session, pk)
    return _redirect_to_next_game(request, "That is all but the games that you skipped.")


def _redirect_to_next_game(request: PlayerRequest, otherwise: str) -> HttpResponse:
    if game_id := waiting_games.next_game(request.user, request.session):
        return redirect("game", game_id)
    waiting_games.clear_skips(request.session)
    messages.info(request, otherwise)
    return redirect("home")


def redirect_after_move(request: Request, scene: TablePage) -> HttpResponse | None:
    """After a move: the way to the next game, for a player who wants it and is done with this."""
    player, game = request.user, scene.game
    if not (player.is_authenticated and player.goes_to_next_game) or scene.decision or game.is_over:
        return None
    following = waiting_games.next_game(player, request.session)
    if following is None:
        return None
    if told := _last_move_summary(scene):
        messages.info(request, f"Last game, with {scene.against}: {told}", extra_tags="passing")
    url = reverse("game", args=[following])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _last_move_summary(scene: TablePage) -> str:
    """They leave before the dice land. What they did, they know."""
    own = [seat.number for seat in scene.own]
    told = next((entry.sentences for entry in scene.log if entry.seat in own), [])
    results = [each.text for each in told if each.is_result]
    rolls = [each.text for each in told if each.is_roll and not each.opens_round]
    return " ".join(results or rolls)
