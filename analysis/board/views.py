"""The analysis board's page, and the link to it from a replay."""

from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from analysis.board import dice_parser
from analysis.board.forms import BoardForm
from analysis.board.position import (
    SIDE_NAMES,
    BoardPosition,
    BoardSide,
    Situation,
    left_out_by_board,
)
from analysis.board.results import RankedMoves
from analysis.jobs.actions import job_to_show
from analysis.jobs.view_helpers import JobPage, render_job_page, start_or_show_job
from analysis.models import Job, question_key
from analysis.move_display import show_choices
from buttonmen import order, score, storage
from buttonmen.english import format_points
from buttonmen.lookahead_skills import ESTIMATE_ERROR
from games.web.access import visible_game_or_404
from games.web.replay.analysis_checks import fits_analysis_board, may_analyse
from games.web.request_types import Request

BOARD_PAGE = JobPage(Job.Kind.BOARD, "analysis/board.html")

EXAMPLE_POSITION = BoardPosition(
    (
        BoardSide(dice_parser.parse_dice("d4:3 d10:4 d20:9"), captured=24),
        BoardSide(dice_parser.parse_dice("d6:4 p(8):3 d12:7"), captured=28),
    )
)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def board(request: Request) -> HttpResponse:
    """Show the position in the URL with any analysis of it. A POST starts the analysis."""
    sent = request.POST if request.method == "POST" else request.GET
    is_typed = any(side in sent for side in SIDE_NAMES)
    form = BoardForm({"turn": SIDE_NAMES[0], **sent.dict()} if is_typed else None)
    context: dict[str, object] = {
        "form": form,
        "example": EXAMPLE_POSITION.url,
        "limits": dice_parser,
        "skills": sorted(order.SKILLS.values(), key=lambda skill: skill.name),
    }
    if not form.is_valid():
        return render_job_page(request, BOARD_PAGE, context)
    board_position = form.board_position
    return start_or_show_job(
        request,
        BOARD_PAGE,
        board_position,
        board_position.url,
        context | _position_and_analysis_context(board_position),
    )


def _position_and_analysis_context(board_position: BoardPosition) -> dict[str, object]:
    """Return the template context for a position, its analysis job and the moves ranked so far."""
    position, job = (
        board_position.position,
        job_to_show(Job.Kind.BOARD, question_key(board_position)),
    )
    found = job.results(RankedMoves) if job else []
    sides = zip(SIDE_NAMES, position.seats, strict=True)
    return {
        "board_position": board_position,
        "job": job,
        "mover": SIDE_NAMES[board_position.turn].title(),
        "moment": Situation(board_position.moment).label if board_position.moment else "",
        "error": f"{ESTIMATE_ERROR:.0%}",
        "corners": [(side, seat.dice, format_points(score(seat))) for side, seat in sides][::-1],
        "moves": show_choices(position, board_position.turn, found, near=0),
    }


@require_safe
@never_cache
def from_replay(request: Request, pk: int, number: int) -> HttpResponse:
    """Redirect to the analysis board, set to the position after one move of a game."""
    game = visible_game_or_404(request, pk)
    if not may_analyse(game, request.user):
        return render(
            request, "analysis/board_refused.html", {"game": game}, status=HTTPStatus.FORBIDDEN
        )
    position = storage.load_position(get_object_or_404(game.moves, version=number).stored_position)
    if not fits_analysis_board(position):
        raise Http404
    red = next((seat.number for seat in game.seats_of(request.user)), 0)
    if left_out := left_out_by_board(position):
        messages.info(
            request, f"The board leaves out {left_out}, so its chances may differ from the game's."
        )
    return redirect(BoardPosition.of(position, red).url)
