"""The shared view for POST buttons that run one action on a game and need no other input."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import allow_guests
from accounts.models import Player
from games.errors import Refused
from games.models import Game
from games.web.access import visible_game_or_404
from games.web.request_types import PlayerRequest


@require_POST
@allow_guests
@login_required
def game_action_view(
    request: PlayerRequest, pk: int, action: Callable[[int, Player], Game]
) -> HttpResponse:
    """Run the route's `action`, which checks permission, and redirect to the game."""
    game = visible_game_or_404(request, pk)
    try:
        action(game.pk, request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    if game.is_private and not Game.objects.visible_to(request.user).filter(pk=pk).exists():
        return redirect("home")  # they have just left it
    return redirect(game)
