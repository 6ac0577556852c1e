"""The page that a challenge link opens. It does not update live, as its game may be private."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.errors import Refused
from games.lobby import newcomers
from games.lobby.gathering import Gathering
from games.lobby.sitting import SeatForm
from games.models import Game
from games.requests import Request


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def challenge(request: Request, key: str) -> HttpResponse:
    games = Game.objects.filter(link_key=key).select_related("host").with_seats()
    game, form = games.first(), None
    if game is None:
        return _dead_end(request, "unknown", HTTPStatus.NOT_FOUND)
    if request.user.is_authenticated and not game.includes(request.user):
        sent = request.POST if request.method == "POST" else None
        form = SeatForm(game, request.user, sent, key)
        if form.is_valid():
            try:
                return redirect(form.sit())
            except Refused as refusal:
                game = games.get()  # somebody else may have got there first
                form = SeatForm(game, request.user, sent, key)
                form.add_error(None, str(refusal))
    return redirect(game) if game.includes(request.user) else _show(request, game, key, form)


def _show(request: Request, game: Game, key: str, form: SeatForm | None) -> HttpResponse:
    gathering = Gathering(game, request.user, key)
    if game.status == Game.Status.CANCELLED or not game.host.is_active:
        return _dead_end(request, "withdrawn")
    if not gathering.open_seats:
        return _dead_end(request, "used")
    context = {"game": game, "gathering": gathering, "form": form}
    response = render(request, "games/lobby/challenge.html", context)
    if request.user.is_anonymous:
        newcomers.remember(response, key)
    return response


def _dead_end(request: Request, why: str, status: HTTPStatus = HTTPStatus.GONE) -> HttpResponse:
    return render(request, "games/lobby/dead_link.html", {"why": why}, status=status)
