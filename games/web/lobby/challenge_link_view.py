"""The page that a challenge link opens. It has no live updates, as its game may be private."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.errors import Refused
from games.models import Game
from games.web.lobby import return_to_challenge
from games.web.lobby.pending_game_page import PendingGamePage
from games.web.lobby.take_seat_form import TakeSeatForm
from games.web.request_types import Request


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge(request: Request, key: str) -> HttpResponse:
    """Show the challenge with this key, and seat the player on POST."""
    games = Game.objects.filter(link_key=key).select_related("host").with_seats()
    game, form = games.first(), None
    if game is None:
        return _render_dead_link(request, "unknown", HTTPStatus.NOT_FOUND)
    if request.user.is_authenticated and not game.includes(request.user):
        sent = request.POST if request.method == "POST" else None
        form = TakeSeatForm(game, request.user, sent, key)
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
    if request.user.is_anonymous:
        return_to_challenge.remember_challenge(response, key)
    return response


def _render_dead_link(
    request: Request, why: str, status: HTTPStatus = HTTPStatus.GONE
) -> HttpResponse:
    return render(request, "games/web/lobby/dead_link.html", {"why": why}, status=status)
