"""The page that reviews a finished duel."""

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from analysis.jobs.view_helpers import JobPage, render_job_page, start_or_show_job
from analysis.models import Job, question_key
from analysis.review.report import ReviewReport
from analysis.review.results import MAX_REVIEWED_MOVES, ReviewResults
from games.web.access import visible_game_or_404
from games.web.replay.analysis_checks import why_no_review
from games.web.request_types import Request

REVIEW_PAGE = JobPage(Job.Kind.REVIEW, "analysis/review.html")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: Request, pk: int) -> HttpResponse:
    """Show the review or its progress. A POST starts it."""
    game = visible_game_or_404(request, pk)
    if obstacle := why_no_review(game):
        return render_job_page(request, REVIEW_PAGE, {"game": game, "obstacle": obstacle})
    job = Job.objects.latest_for(Job.Kind.REVIEW, question_key(game.pk))
    context: dict[str, object] = {"game": game, "job": job, "most_moves": MAX_REVIEWED_MOVES}
    if job and job.is_done:
        own_seat = next((seat.number for seat in game.seats_of(request.user)), None)
        report = ReviewReport(game, job.results(ReviewResults), own_seat)
        context |= {"report": report, "downloads": [each.curve for each in report.rounds]}
    return start_or_show_job(request, REVIEW_PAGE, game.pk, request.path, context)
