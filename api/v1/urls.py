"""Routes under /api/v1/: the endpoints, the reference page and the OpenAPI document."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from django.views.generic import RedirectView

from api import json_body
from api.v1 import reference_page
from api.v1.errors import ApiError, error_response
from api.v1.ninja_api import api, openapi_document

View = Callable[..., HttpResponse]


def _with_json_errors(view: View) -> View:
    """Wrap a view so that errors raised before ninja picks an endpoint get our JSON format."""

    @csrf_exempt
    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            _check_body(request)
            response = view(request, **parts)
            if isinstance(response, HttpResponseNotAllowed):
                allowed = ", ".join(sorted(response["Allow"].split(", ")))
                raise ApiError("wrong_method", f"This path takes {allowed}.", {"Allow": allowed})
        except Exception as error:
            return error_response(request, error)
        return response

    return wrapper


def _check_body(request: HttpRequest) -> None:
    """Raise `MalformedBody` unless the body is empty or an acceptable JSON object."""
    request.encoding = "utf-8"  # whatever the content type says
    if int(request.headers.get("Content-Length") or 0) > json_body.MAX_BYTES:
        raise json_body.BodyTooLarge
    if request.body:
        json_body.parse_object(request.body)


@require_safe
def _openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi_document())


def _not_found(request: HttpRequest) -> HttpResponse:
    raise ApiError("not_found", "There is no such path. They are listed at /api/v1/docs/.")


def _endpoints() -> list[URLPattern]:
    """Return ninja's URL patterns, each wrapped to give its errors as JSON."""
    found = [each for each in api.urls[0] if isinstance(each, URLPattern)]
    return [
        URLPattern(each.pattern, _with_json_errors(each.callback), name=each.name) for each in found
    ]


app_name = "v1"
urlpatterns = [
    re_path(r"^(?:docs)?\Z", RedirectView.as_view(pattern_name="v1:docs")),
    path("docs/", reference_page.page, name="docs"),
    path("openapi.json", _with_json_errors(_openapi), name="openapi"),
    *_endpoints(),
    re_path("", _with_json_errors(_not_found)),
]
