"""The table is public: anyone may watch. Only `make_move` decides who may move."""

from http import HTTPStatus

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.errors import NotYourSeat, Refused
from games.fields import SeatForm
from games.models import Game
from games.requests import Request
from games.table import log
from games.table.actions import make_move
from games.table.forms import read_move
from games.table.scene import Scene

LOG_PAGE_LENGTH = 200


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def table(request: Request, pk: int) -> HttpResponse:
    if request.method != "POST":
        return _show(request, Scene(_game(pk), request.user))
    try:
        game = make_move(pk, request.user, *read_move(request.POST))
    except (Refused, Game.DoesNotExist) as refusal:
        status = HTTPStatus.FORBIDDEN if isinstance(refusal, NotYourSeat) else HTTPStatus.CONFLICT
        return _show(request, Scene(_game(pk), request.user, request.POST), str(refusal), status)
    return _show(request, Scene(game, request.user)) if request.htmx else redirect(game)


@require_safe
def whole_log(request: Request, pk: int) -> HttpResponse:
    game = _game(pk)
    moves = log.newest_moves(game).reverse()
    page = Paginator(moves, LOG_PAGE_LENGTH).get_page(request.GET.get("page"))
    context = {"game": game, "page": page, "entries": log.entries(game, page)}
    return render(request, "games/table/log.html", context)


def _game(pk: int) -> Game:
    return get_object_or_404(Game.objects.with_seats(), pk=pk)


def _show(
    request: Request, scene: Scene, refusal: str = "", status: int = HTTPStatus.OK
) -> HttpResponse:
    template = "games/table/_table.html" if request.htmx else "games/table/table.html"
    context = {"scene": scene, "game": scene.game, "refusal": refusal, "seat_form": SeatForm}
    return render(request, template, context, status=status)
