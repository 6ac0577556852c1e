"""The page that reviews a finished duel, and the page of every choice at one of its mistakes."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from analysis.jobs.actions import job_to_show
from analysis.jobs.view_helpers import JobPage, render_job_page, start_or_show_job
from analysis.models import Job, question_key
from analysis.move_display import show_choices
from analysis.review.luck_and_mistakes import SIZE_MISTAKE_THRESHOLD
from analysis.review.report import ReviewReport
from analysis.review.results import MAX_REVIEWED_MOVES, ReviewResults
from buttonmen import storage
from buttonmen.lookahead_skills import ESTIMATE_ERROR
from games.terms_and_seat_names import seat_names
from games.web.access import visible_game_or_404
from games.web.replay.analysis_checks import fits_analysis_board, why_no_review
from games.web.request_types import Request

REVIEW_PAGE = JobPage(Job.Kind.REVIEW, "analysis/review.html")
_ERROR_FIGURES = {
    "error": f"{ESTIMATE_ERROR:.0%}",
    "size_threshold": f"{SIZE_MISTAKE_THRESHOLD:.0%}",
}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: Request, pk: int) -> HttpResponse:
    """Show the review or its progress. A POST starts it."""
    game = visible_game_or_404(request, pk)
    if obstacle := why_no_review(game):
        return render_job_page(request, REVIEW_PAGE, {"game": game, "obstacle": obstacle})
    job = job_to_show(Job.Kind.REVIEW, question_key(game.pk))
    context: dict[str, object] = {"game": game, "job": job, "most_moves": MAX_REVIEWED_MOVES}
    if job and job.is_done:
        own_seat = next((seat.number for seat in game.seats_of(request.user)), None)
        report = ReviewReport(game, job.results(ReviewResults), own_seat)
        context |= {"report": report, "downloads": [each.curve for each in report.rounds]}
    return start_or_show_job(request, REVIEW_PAGE, game.pk, request.path, context | _ERROR_FIGURES)


@require_safe
@never_cache
def choices(request: Request, pk: int, number: int) -> HttpResponse:
    """List every choice at a mistake, as the review weighed them, or else go to the review."""
    game = visible_game_or_404(request, pk)
    job = Job.objects.latest_for(Job.Kind.REVIEW, question_key(game.pk))
    rounds = job.results(ReviewResults).rounds if job and not why_no_review(game) else ()
    found = [(r, m) for r in rounds for m in r.sizes + r.moves if m.number == number and m.choices]
    if not found:
        return redirect("review", pk)
    round, judged = found[0]
    position = storage.load_position(game.moves.get(version=judged.previous).stored_position)
    near = next((seat.number for seat in game.seats_of(request.user)), 0)
    context = {
        "game": game,
        "round": round.number,
        "judged": judged,
        "mover": seat_names(game)[judged.seat],
        "moves": show_choices(position, judged.seat, judged.choices, near, judged.played),
        "may_save": judged.choices[0][0] != judged.best,
        "fits_board": fits_analysis_board(position),
    }
    return render(request, "analysis/review_choices.html", context | _ERROR_FIGURES)
