"""What the pages that start work have in common."""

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
from games.requests import Request
from stats.tables import respond


class Page(NamedTuple):
    kind: Job.Kind
    template: str


def job_page(
    request: Request, page: Page, question: object, address: str, context: Mapping[str, object]
) -> HttpResponse:
    """A POST asks the question, and leads to `address`, where the answer will be."""
    if request.method != "POST":
        return show(request, page, context)
    if not isinstance(request.user, Player):
        return redirect_to_login(address)
    try:
        actions.ask(request.user, page.kind, question)
    except Refused as refusal:
        response = show(request, page, {**context, "refusal": refusal})
        response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        return response
    return redirect(address)


def show(request: Request, page: Page, context: Mapping[str, object]) -> HttpResponse:
    context = {**context, "allowance": actions.allowance(page.kind)}
    return respond(request, page.template, context)
