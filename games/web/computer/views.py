"""Views that start a game against the computer, fill seats with it, or ask it for advice."""

from uuid import uuid4

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.errors import AccountRefused
from accounts.guests import allow_guests, player_or_new_guest
from accounts.models import Player
from games.computer import advice, first_fight, quick_start
from games.errors import Refused
from games.setup.actions import fill_with_computers
from games.web.access import visible_game_or_404
from games.web.request_types import PlayerRequest, Request
from games.web.table import views as table

# Signing in returns to these URLs with a GET, which only redirects to the page with the form.
_allow_get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@_allow_get_or_post
def play_now(request: Request) -> HttpResponse:
    """Take anybody to a first fight with the computer, making a visitor a guest."""
    if request.method == "POST":
        try:
            return redirect(first_fight.start_or_resume(player_or_new_guest(request)))
        except AccountRefused as refusal:
            messages.info(request, str(refusal))
            return redirect("account_signup")
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect("home")


@_allow_get_or_post
@allow_guests
@login_required
def play(request: PlayerRequest) -> HttpResponse:
    """Start a game against the computer at the posted level."""
    if request.method == "POST":
        token = request.POST.get("token") or uuid4().hex
        try:
            return redirect(
                quick_start.create_computer_duel(request.user, _posted_level(request), token)
            )
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect("home")


@_allow_get_or_post
@login_required
def fill(request: PlayerRequest, pk: int) -> HttpResponse:
    """Fill the game's open seats with computers at the posted level."""
    game = visible_game_or_404(request, pk)
    if request.method == "POST":
        try:
            fill_with_computers(pk, request.user, _posted_level(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect(game)


@_allow_get_or_post
@never_cache
@allow_guests
@login_required
def ask_advice(request: PlayerRequest, pk: int) -> HttpResponse:
    """Ask for advice on the player's move, wait briefly for it, and return to the table."""
    game = visible_game_or_404(request, pk)
    if request.method != "POST" or not game.has_started:
        return redirect(game)
    try:
        if asked := advice.request_advice(pk, request.user):
            advice.wait_for(asked)
    except Refused as refusal:
        return table.render_refusal(request, pk, refusal)
    return redirect(game)


def _posted_level(request: PlayerRequest) -> Player.Level:
    """Return the computer level in the POST data, or raise `Refused`."""
    try:
        return Player.Level(request.POST.get("level", ""))
    except ValueError:
        raise Refused("Choose the easy, medium or hard computer.") from None
