"""The page that a challenge link opens. It has no live updates, as its game may be private."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.errors import AccountRefused
from accounts.guests import allow_guests, guest_of, player_or_new_guest
from games.errors import Refused
from games.models import Game
from games.web.lobby import return_to_challenge
from games.web.lobby.pending_game_page import PendingGamePage
from games.web.lobby.take_seat_form import TakeSeatForm
from games.web.request_types import Request


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@allow_guests
def challenge(request: Request, key: str) -> HttpResponse:
    """Show the challenge with this key, and seat the player, or a new guest, on POST."""
    games = Game.objects.filter(link_key=key).select_related("host").with_seats()
    game, form = games.first(), None
    if game is None:
        return _render_dead_link(request, "unknown", HTTPStatus.NOT_FOUND)
    as_guest = "as_guest" in request.POST
    if as_guest and Game.objects.with_open_seat().filter(pk=game.pk).exists():
        try:
            player_or_new_guest(request)
        except AccountRefused as refusal:
            messages.info(request, str(refusal))
    if request.user.is_authenticated and not game.includes(request.user):
        sent = request.POST if request.method == "POST" else None
        form = TakeSeatForm(game, request.user, sent, key)
        if as_guest and (form.pickers or len(form.offers) > 1):
            return redirect(game.link)  # which now asks for their seat and button
        if form.is_valid():
            try:
                return redirect(form.save())
            except Refused as refusal:
                game = games.get()  # somebody else may have got there first
                form = TakeSeatForm(game, request.user, sent, key)
                form.add_error(None, str(refusal))
    return (
        redirect(game)
        if game.includes(request.user)
        else _render_challenge(request, game, key, form)
    )


def _render_challenge(
    request: Request, game: Game, key: str, form: TakeSeatForm | None
) -> HttpResponse:
    pending = PendingGamePage(game, request.user, key)
    if game.status == Game.Status.CANCELLED or not game.host.is_active:
        return _render_dead_link(request, "withdrawn")
    if not pending.open_seats:
        return _render_dead_link(request, "used")
    context = {"game": game, "pending": pending, "form": form}
    response = render(request, "games/web/lobby/challenge_link.html", context)
    if request.user.is_anonymous or guest_of(request):
        return_to_challenge.remember_challenge(response, key)
    return response


def _render_dead_link(
    request: Request, why: str, status: HTTPStatus = HTTPStatus.GONE
) -> HttpResponse:
    return render(request, "games/web/lobby/dead_link.html", {"why": why}, status=status)
