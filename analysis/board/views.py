from http import HTTPStatus

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from analysis.board import typed_dice
from analysis.board.findings import Findings
from analysis.board.forms import BoardForm
from analysis.board.setup import SIDES, Corner, Moment, Setup
from analysis.jobs.pages import Page, job_page, show
from analysis.models import Job, key_of
from analysis.moves import show_move
from buttonmen import order, score, storage
from buttonmen.foresight import unforeseen
from buttonmen.words import listed, points
from games.access import watched_game
from games.replay.analysing import fits_the_board, may_analyse
from games.requests import Request

BOARD = Page(Job.Kind.BOARD, "analysis/board.html")

EXAMPLE = Setup(
    (
        Corner(typed_dice.read_row("d4:3 d10:4 d20:9"), captured=24),
        Corner(typed_dice.read_row("d6:4 p(8):3 d12:7"), captured=28),
    )
)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def board(request: Request) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    is_typed = any(side in sent for side in SIDES)
    form = BoardForm({"turn": SIDES[0], **sent.dict()} if is_typed else None)
    context: dict[str, object] = {
        "form": form,
        "example": EXAMPLE.address,
        "limits": typed_dice,
        "skills": sorted(order.SKILLS.values(), key=lambda skill: skill.name),
    }
    if not form.is_valid():
        return show(request, BOARD, context)
    setup = form.setup
    return job_page(request, BOARD, setup, setup.address, context | _laid_out(setup))


def _laid_out(setup: Setup) -> dict[str, object]:
    position, job = setup.position, Job.objects.latest_for(Job.Kind.BOARD, key_of(setup))
    found = job.found(Findings) if job else []
    sides = zip(SIDES, position.seats, strict=True)
    return {
        "setup": setup,
        "job": job,
        "mover": SIDES[setup.turn].title(),
        "moment": Moment(setup.moment).label if setup.moment else "",
        "unforeseen": listed(skills) if (skills := unforeseen(position)) else "",
        "corners": [(side, seat.dice, points(score(seat))) for side, seat in sides][::-1],
        "moves": [(show_move(position, action, near=0), odds) for action, odds in found],
    }


@require_safe
@never_cache
def from_replay(request: Request, pk: int, number: int) -> HttpResponse:
    game = watched_game(request, pk)
    if not may_analyse(game, request.user):
        return render(request, "analysis/not_yet.html", {"game": game}, status=HTTPStatus.FORBIDDEN)
    position = storage.load_position(get_object_or_404(game.moves, version=number).stored_position)
    if not fits_the_board(position):
        raise Http404
    red = next((seat.number for seat in game.seats_of(request.user)), 0)
    return redirect(Setup.of(position, red).address)
