"""The view that accepts or declines a challenge from its row, and returns to the list."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.errors import Refused
from games.models import Game
from games.setup import actions, seat_offers
from games.setup.start_and_cancel import check_forming
from games.web.access import visible_game
from games.web.lobby.take_seat_form import TakeSeatForm
from games.web.request_types import PlayerRequest
from infra.return_address import return_address


@require_POST
@login_required
def answer_in_list(request: PlayerRequest, pk: int) -> HttpResponse:
    """Accept or decline, and say on the list what became of it."""
    back = redirect(return_address(request, "home"))
    game = visible_game(pk, request.user)
    # The same words for a game that is missing, private, or already left by a first tap.
    if game is None or not game.seats_of(request.user):
        messages.info(request, f"You are no longer invited to game {pk}.")
        return back
    try:
        if "decline" in request.POST:
            messages.success(request, _decline(request, game))
        elif request.POST.get("button") == "" and seat_offers.offers(game, request.user):
            return redirect(game)  # whose page has every button to choose from
        else:
            messages.success(request, _accept(request, game))
    except Refused as refusal:
        messages.error(request, f"{game}: {refusal}")
    return back


def _decline(request: PlayerRequest, game: Game) -> str:
    """Decline the invitation, and return the message for the player."""
    if not seat_offers.reserved_for(game, request.user):
        check_forming(game)
        raise Refused("You have already accepted. Open the game to leave it.")
    actions.decline(game.pk, request.user)
    return f"You declined game {game.pk}."


def _accept(request: PlayerRequest, game: Game) -> str:
    """Take the seats that the row showed, and return the message for the player."""
    if kept := seat_offers.reserved_for(game, request.user):  # there are none after a first tap
        check_forming(game)
        if request.POST.get("seats") != seat_offers.SeatOffer("", kept).key:
            raise Refused("Your invitation has changed. Look at it again before you accept.")
        form = TakeSeatForm(game, request.user, request.POST)
        if not form.is_valid():
            raise Refused(str(next(iter(form.errors.values()))[0]))
        game = form.save()
    if game.has_started:
        return f"You accepted game {game.pk}, and it has started."
    check_forming(game)
    return f"You accepted game {game.pk}. It starts when every seat is taken."
