from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from api import bodies
from api.v1 import reference
from api.v1.errors import Problem, explain
from api.v1.root import api, document

View = Callable[..., HttpResponse]


def _guarded(view: View) -> View:
    """Gives our shape to the refusals that come before ninja has picked an endpoint."""

    @csrf_exempt
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            _check_body(request)
            response = view(request, **parts)
            if isinstance(response, HttpResponseNotAllowed):
                allowed = ", ".join(sorted(response["Allow"].split(", ")))
                raise Problem("wrong_method", f"This path takes {allowed}.", {"Allow": allowed})
        except Exception as error:
            return explain(request, error)
        return response

    return guarded


def _check_body(request: HttpRequest) -> None:
    request.encoding = "utf-8"  # whatever the content type says
    if int(request.headers.get("Content-Length") or 0) > bodies.LARGEST:
        raise bodies.TooLarge
    if request.body:
        bodies.parse_object(request.body)


@require_safe
def _openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document())


def _nowhere(request: HttpRequest) -> HttpResponse:
    raise Problem("not_found", "There is no such path. They are listed at /api/v1/docs/.")


def _endpoints() -> list[URLPattern]:
    found = [each for each in api.urls[0] if isinstance(each, URLPattern)]
    return [URLPattern(each.pattern, _guarded(each.callback), name=each.name) for each in found]


app_name = "v1"
urlpatterns = [
    re_path(r"^(?:docs)?\Z", RedirectView.as_view(pattern_name="v1:docs")),
    path("docs/", reference.page, name="docs"),
    path("openapi.json", _guarded(_openapi), name="openapi"),
    *_endpoints(),
    re_path("", _guarded(_nowhere)),
]
