"""Views to replay, download and verify a game, open to anyone who may watch it."""

from http import HTTPStatus

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import allow_guests
from buttonmen import storage
from buttonmen.records import verification
from buttonmen.records.files import write_record
from buttonmen.records.findings import draw_name
from buttonmen.records.record import Record
from games.models import Game
from games.play.game_record import record_for
from games.web.access import visible_game_or_404
from games.web.replay.analysis_checks import fits_analysis_board, may_analyse, why_no_review
from games.web.replay.past_table_page import PastTablePage
from games.web.replay.steps import ReplaySteps, find_step
from games.web.request_types import Request

ROLLS_PAGE_LENGTH = 100  # moves


@require_safe
@never_cache
@allow_guests
def replay(request: Request, pk: int, number: str | None = None) -> HttpResponse:
    """Show the table as it was after move `number`, or at the start."""
    game = visible_game_or_404(request, pk)
    move = find_step(game, number)
    if move is None:
        return _render_not_found(request, game)
    table = PastTablePage(game, request.user, move)
    context = {"table": table, "game": table.game, "replaying": True}
    position = storage.load_position(move.stored_position)
    context["offers_board"] = may_analyse(game, request.user) and fits_analysis_board(position)
    if request.htmx:
        return render(request, "games/web/replay/_past_table.html", context)
    steps = ReplaySteps(game)
    context |= {
        "steps": steps,
        "neighbours": steps.neighbours(move.version),
        "is_over": game.is_over,
    }
    context["offers_review"] = not why_no_review(game)
    return render(request, "games/web/replay/replay.html", context)


@require_safe
@never_cache
@allow_guests
def record(request: Request, pk: int) -> HttpResponse:
    """Send the game's record, as far as the viewer may know it, as a JSON file."""
    game = visible_game_or_404(request, pk)
    if game.stored_position is None:
        return _render_not_found(request, game)
    return HttpResponse(
        write_record(record_for(game, request.user)),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, _file_name(game))},
    )


@require_safe
@never_cache
@allow_guests
def verify(request: Request, pk: int) -> HttpResponse:
    """Show the game's seal and, once it is over, check every roll against the seed."""
    game = visible_game_or_404(request, pk)
    if game.stored_position is None:
        return _render_not_found(request, game)
    context: dict[str, object] = {"game": game, "file_name": _file_name(game)}
    if game.is_over:
        context |= _verification_context(record_for(game, request.user), request.GET.get("page"))
    return render(request, "games/web/replay/verify.html", context)


def _verification_context(game_record: Record, page_number: str | None) -> dict[str, object]:
    rolled = [move for move in game_record.moves if move.draws]
    page = Paginator(rolled, ROLLS_PAGE_LENGTH).get_page(page_number)
    return {
        "report": verification.verify(game_record),
        "page": page,
        "rolls": [(m.number, [(draw_name(d), d.result) for d in m.draws]) for m in page],
        "example": next((move for move in rolled if move.draws[0].offered == 1), None),
    }


def _render_not_found(request: Request, game: Game) -> HttpResponse:
    context = {"game": game, "numbers": ReplaySteps(game).numbers}
    return render(
        request, "games/web/replay/move_not_found.html", context, status=HTTPStatus.NOT_FOUND
    )


def _file_name(game: Game) -> str:
    return f"buttonmen-game-{game.pk}.json"
