from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from analysis.jobs.pages import Page, job_page, show
from analysis.models import Job, key_of
from analysis.review.findings import MOST_MOVES, Findings
from analysis.review.report import Report
from games.access import watched_game
from games.replay.analysing import why_no_review
from games.requests import Request

REVIEW = Page(Job.Kind.REVIEW, "analysis/review.html")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: Request, pk: int) -> HttpResponse:
    game = watched_game(request, pk)
    if obstacle := why_no_review(game):
        return show(request, REVIEW, {"game": game, "obstacle": obstacle})
    job = Job.objects.latest_for(Job.Kind.REVIEW, key_of(game.pk))
    context: dict[str, object] = {"game": game, "job": job, "most_moves": MOST_MOVES}
    if job and job.is_done:
        near = next((seat.number for seat in game.seats_of(request.user)), 0)
        report = Report(game, job.found(Findings), near)
        context |= {"report": report, "downloads": [each.curve for each in report.rounds]}
    return job_page(request, REVIEW, game.pk, request.path, context)
