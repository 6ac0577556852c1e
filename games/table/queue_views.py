"""Getting from one game to the next."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.requests import PlayerRequest
from games.table import queue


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


def _onward(request: PlayerRequest) -> HttpResponse:
    if game_id := queue.next_game(request.user, request.session):
        return redirect("game", game_id)
    queue.start_again(request.session)
    if queue.waiting_turns(request.user):
        messages.info(request, "That is all but the games that you skipped.")
    else:
        messages.info(request, "You have taken all your turns.")
    return redirect("home")
