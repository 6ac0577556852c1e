"""What the site says of its own state: to probes, and to visitors while the database is down."""

import sys
from datetime import timedelta
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.log import log_response
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.middleware import View
from games.errors import OUTAGE, RETRY_AFTER, is_outage
from games.models import Pulse
from notifications.backlog import late_mail

STALLED_AFTER = timedelta(minutes=1)

# The states that each path answers with 200. A load balancer must not take the site away from
# its players for want of a worker, while a monitor should hear of that.
PROBES = {"/health": {"ok", "degraded"}, "/health/all": {"ok"}}


def answer_probes(get_response: View) -> View:
    """Listed first, since a probe may name any host, speaks plain HTTP and follows no redirect."""

    def middleware(request: HttpRequest) -> HttpResponse:
        passing = PROBES.get(request.path.removesuffix("/"))
        return _health(request, passing) if passing else get_response(request)

    return middleware


@never_cache
@require_safe
def _health(request: HttpRequest, passing: set[str]) -> HttpResponse:
    try:
        report = _report()
    except DatabaseError:
        report = {"status": "down", "problems": ["database_down"]}
    response = JsonResponse(report, status=200 if report["status"] in passing else 503)
    # The probe has its answer. Django would log each 503 as an error of ours.
    log_response("Health: %s", report, response=response, request=request, level="info")
    return response


def _report() -> dict[str, Any]:
    lately = Pulse.objects.filter(at__gt=timezone.now() - STALLED_AFTER)
    at_work = set(lately.values_list("part", flat=True))
    late = late_mail()
    signs = {
        "worker_stalled": Pulse.Part.WORKER not in at_work,
        "thinker_stalled": Pulse.Part.THINKER not in at_work,
        "mail_backlog": late > 0,
    }
    problems = [problem for problem, is_seen in signs.items() if is_seen]
    return {"status": "degraded" if problems else "ok", "problems": problems, "late_mail": late}


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, whether a view or middleware raised it."""
    if not is_outage(error := sys.exception()):
        return defaults.server_error(request)
    page = render_to_string("503.html", {"outage": OUTAGE})
    response = HttpResponse(page, status=503, headers={"Retry-After": RETRY_AFTER})
    # One line, in place of a traceback for every visitor.
    log_response("The database is out of reach: %s", error, response=response, request=request)
    return response
