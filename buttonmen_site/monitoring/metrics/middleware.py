"""Middleware that counts and times requests, and answers /metrics."""

import time

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CollectorRegistry, Counter, Histogram
from prometheus_client.exposition import choose_encoder
from prometheus_client.multiprocess import MultiProcessCollector

from accounts.middleware import View
from api.responder.endpoint import PATHS as RESPONDER_PATHS
from buttonmen_site.monitoring.health import PASSING_STATUSES
from buttonmen_site.monitoring.metrics.database_collector import DatabaseCollector

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
ANSWERED_BY_MIDDLEWARE = {*PASSING_STATUSES, *(f"/{path}" for path in RESPONDER_PATHS)}

_requests = Counter(
    "buttonmen_requests", "Requests answered.", ["route", "method", "status"], registry=None
)
_seconds = Histogram(
    "buttonmen_request_seconds",
    "Time taken to answer a request.",
    ["route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=None,
)


def metrics_middleware(get_response: View) -> View:
    """Serve /metrics, and count and time every other request.

    It is listed first, so that a scraper may name any host and use plain HTTP.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.removesuffix("/") == "/metrics":
            return _metrics_view(request)
        began = time.perf_counter()
        response = get_response(request)
        route = _route(request)
        _seconds.labels(route).observe(time.perf_counter() - began)
        method = request.method if request.method in METHODS else "other"
        _requests.labels(route, method, response.status_code).inc()
        return response

    return middleware


def _route(request: HttpRequest) -> str:
    """Return the URL's pattern, since there is no limit to paths, and some hold secrets."""
    if request.resolver_match:
        return f"/{request.resolver_match.route}"
    return request.path if request.path in ANSWERED_BY_MIDDLEWARE else "other"


@never_cache
@require_safe
def _metrics_view(request: HttpRequest) -> HttpResponse:
    """Return all Prometheus metrics, or 401 without the right bearer token."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    is_right = constant_time_compare(token.strip(), settings.BUTTONMEN_METRICS_TOKEN)
    if not (scheme.lower() == "bearer" and is_right):
        return HttpResponse(
            "Send the site's BUTTONMEN_METRICS_TOKEN as a bearer token.\n",
            content_type="text/plain",
            status=401,
            headers={"WWW-Authenticate": "Bearer"},
        )
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(DatabaseCollector())
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(registry), content_type=content_type)
