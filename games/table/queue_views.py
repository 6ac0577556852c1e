"""Getting from one game to the next."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from games.requests import PlayerRequest, Request
from games.table import queue
from games.table.scene import Scene


@require_safe
@never_cache
@login_required
def next_game(request: PlayerRequest) -> HttpResponse:
    if not queue.next_game(request.user, request.session):
        queue.start_again(request.session)
    return _onward(request, "You have taken all your turns.")


@require_POST
@login_required
def skip(request: PlayerRequest, pk: int) -> HttpResponse:
    queue.skip(request.user, request.session, pk)
    return _onward(request, "That is all but the games that you skipped.")


def _onward(request: PlayerRequest, otherwise: str) -> HttpResponse:
    if game_id := queue.next_game(request.user, request.session):
        return redirect("game", game_id)
    queue.start_again(request.session)
    messages.info(request, otherwise)
    return redirect("home")


def go_on(request: Request, scene: Scene) -> HttpResponse | None:
    """After a move: the way to the next game, for a player who wants it and is done with this."""
    player, game = request.user, scene.game
    if not (player.is_authenticated and player.goes_to_next_game) or scene.decision or game.is_over:
        return None
    following = queue.next_game(player, request.session)
    if following is None:
        return None
    if told := _how_it_went(scene):
        messages.info(request, f"Last game, with {scene.against}: {told}", extra_tags="passing")
    url = reverse("game", args=[following])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _how_it_went(scene: Scene) -> str:
    """They leave before the dice land. What they did, they know."""
    own = [seat.number for seat in scene.own]
    told = next((entry.sentences for entry in scene.log if entry.seat in own), [])
    results = [each.text for each in told if each.is_result]
    rolls = [each.text for each in told if each.is_roll and not each.opens_round]
    return " ".join(results or rolls)
