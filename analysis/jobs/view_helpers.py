"""View code shared by the pages that start an analysis job."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.models import Player
from analysis.jobs import actions
from analysis.models import Job
from games.errors import Refused
from games.web.request_types import Request
from stats.tables import render_page_or_csv


class JobPage(NamedTuple):
    """A template, and the kind of job that its page starts."""

    kind: Job.Kind
    template: str


def start_or_show_job(
    request: Request,
    page: JobPage,
    question: object,
    result_url: str,
    context: Mapping[str, object],
) -> HttpResponse:
    """Render the page or, on a POST, request the job and redirect to `result_url`."""
    if request.method != "POST":
        return render_job_page(request, page, context)
    if not isinstance(request.user, Player):
        return redirect_to_login(result_url)
    try:
        actions.request_job(request.user, page.kind, question)
    except Refused as refusal:
        response = render_job_page(request, page, {**context, "refusal": refusal})
        response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response
    return redirect(result_url)


def render_job_page(request: Request, page: JobPage, context: Mapping[str, object]) -> HttpResponse:
    """Render the page, or one of its tables as CSV, with the hourly limit in its context."""
    context = {**context, "allowance": actions.describe_limit(page.kind)}
    return render_page_or_csv(request, page.template, context)
