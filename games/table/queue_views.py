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
    return _onward(request)


@require_POST
@login_required
def skip(request: PlayerRequest, pk: int) -> HttpResponse:
    queue.skip(request.user, request.session, pk)
    return _onward(request)


def go_on(request: Request, scene: Scene) -> HttpResponse | None:
    """After a move: the way to the next game, for a player who wants it and is done with this."""
    player, game = request.user, scene.game
    if not (player.is_authenticated and player.goes_to_next_game) or scene.decision or game.is_over:
        return None
    following = queue.next_game(player, request.session)
    if following is None:
        return None
    # They leave before the dice land, so they are told how it went.
    own = [seat.number for seat in scene.own]
    move = next((entry for entry in scene.log if entry.seat in own), None)
    if move and (told := [each.text for each in move.sentences if not each.opens_round]):
        messages.info(request, f"Against {scene.against}: {' '.join(told)}", extra_tags="passing")
    url = reverse("game", args=[following])
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _onward(request: PlayerRequest) -> HttpResponse:
    if game_id := queue.next_game(request.user, request.session):
        return redirect("game", game_id)
    queue.start_again(request.session)
    if queue.waiting_turns(request.user):
        messages.info(request, "That is all but the games that you skipped.")
    else:
        messages.info(request, "You have taken all your turns.")
    return redirect("home")
