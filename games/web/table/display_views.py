"""Views of the buttons that change what the table shows a player, and nothing in the game."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.actions import set_play_preferences
from accounts.guests import allow_guests
from games.play.moves import mark_results_seen
from games.web.access import visible_game_or_404
from games.web.request_types import PlayerRequest


class _NextRoundForm(forms.Form):
    result = forms.IntegerField(min_value=0)  # the version at which the card's round ended


@require_POST
@allow_guests
@login_required
def next_round(request: PlayerRequest, pk: int) -> HttpResponse:
    """Put away the card of a round's result. A later round's card is not affected."""
    game, form = visible_game_or_404(request, pk), _NextRoundForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest("The form does not say which round's result was seen.")
    if game.seats_of(request.user):
        mark_results_seen(pk, request.user, form.cleaned_data["result"])
    return redirect(game)


@require_POST
@allow_guests
@login_required
def show_sides(request: PlayerRequest, pk: int) -> HttpResponse:
    """Turn full scores and the lead in sides on or off, at all of the player's tables."""
    set_play_preferences(request.user, shows_sides=request.POST.get("show") == "yes")
    return redirect("game", pk)
