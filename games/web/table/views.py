"""Anyone may watch a public game. Only `make_move` decides who may move."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import COMPUTER_NAMES
from buttonmen import Action, Attack
from games.errors import IncompleteMove, NotYourSeat, Refused
from games.models import Game
from games.play.moves import make_move, mark_seen, turn_hints_off
from games.web.access import visible_game_or_404
from games.web.request_types import PlayerRequest, Request
from games.web.table import game_log
from games.web.table.advice_panel import AdvicePanel, advice_panel_for
from games.web.table.move_form import is_paired, read_move
from games.web.table.next_game_views import redirect_after_move
from games.web.table.table_page import TablePage
from games.web.table.turn_controls import TurnControls

LOG_PAGE_LENGTH = 200


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def table(request: Request, pk: int) -> HttpResponse:
    if request.method != "POST":
        game = visible_game_or_404(request, pk)
        counsel = advice_panel_for(game, request.user)
        is_advised = counsel and counsel.action and "version" not in request.GET
        scene = TablePage(
            game, request.user, counsel.picks if counsel and is_advised else request.GET
        )
        if not request.htmx:  # a tab redraws itself whether or not anyone is looking
            mark_seen(scene.game, scene.own)
        return _render_table(request, scene, counsel)
    try:
        move = read_move(request.POST)
        _check_paired(request, pk, move.action)
        game = make_move(pk, request.user, *move)
    except Game.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        return render_refusal(request, pk, refusal)
    scene = TablePage(game, request.user)
    if not game.awaits_only_computers and (onward := redirect_after_move(request, scene)):
        return onward
    return (
        _render_table(request, scene, advice_panel_for(game, request.user))
        if request.htmx
        else redirect(game)
    )


def render_refusal(request: Request, pk: int, refusal: Refused) -> HttpResponse:
    """The table as it now stands, with the reason and what was sent."""
    scene = TablePage(visible_game_or_404(request, pk), request.user, request.POST)
    return _render_table(request, scene, advice_panel_for(scene.game, request.user), refusal)


@require_POST
@login_required
def no_hints(request: PlayerRequest, pk: int) -> HttpResponse:
    turn_hints_off([request.user])
    return redirect("game", pk)


@require_safe
def whole_log(request: Request, pk: int) -> HttpResponse:
    game = visible_game_or_404(request, pk)
    moves = game_log.newest_moves(game).reverse()
    page = Paginator(moves, LOG_PAGE_LENGTH).get_page(request.GET.get("page"))
    context = {"game": game, "page": page, "entries": game_log.log_entries(game, page)}
    return render(request, "games/web/table/game_log.html", context)


def _check_paired(request: Request, pk: int, action: Action) -> None:
    """Picking dice does not say which takes which, and the rules would go by their order."""
    if isinstance(action, Attack) and len(action.targets) > 1 and not is_paired(request.POST):
        decision = TablePage(visible_game_or_404(request, pk), request.user, request.POST).decision
        if isinstance(decision, TurnControls) and decision.asked and decision.asked.pairs:
            raise IncompleteMove("Say which die takes which. Each needs a target of its own.")


def _render_table(
    request: Request, scene: TablePage, counsel: AdvicePanel | None, refusal: Refused | None = None
) -> HttpResponse:
    template = (
        "games/web/table/_table_page.html" if request.htmx else "games/web/table/table_page.html"
    )
    if counsel and counsel.action:
        scene.hint = ""  # a beginner's tip may suggest a different move
    if scene.waiting:
        request.games_waiting = scene.waiting.games
    context = {
        "scene": scene,
        "game": scene.game,
        "counsel": counsel,
        "people": [name for name in scene.others if name not in COMPUTER_NAMES.values()],
        "refusal": str(refusal or ""),
        "is_question": isinstance(refusal, IncompleteMove),
    }
    return render(request, template, context, status=_status(refusal))


def _status(refusal: Refused | None) -> HTTPStatus:
    if refusal is None:
        return HTTPStatus.OK
    return HTTPStatus.FORBIDDEN if isinstance(refusal, NotYourSeat) else HTTPStatus.CONFLICT
