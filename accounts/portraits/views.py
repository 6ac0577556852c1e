"""The view that serves portraits."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.portraits.drawing import draw
from accounts.portraits.features import Portrait

CACHE_SECONDS = 365 * 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=CACHE_SECONDS, immutable=True)
def image(request: HttpRequest, code: str) -> HttpResponse:
    """Return a portrait as SVG. Drawing one costs less than a page does, and stores nothing."""
    try:
        portrait = Portrait.from_code(code)
    except ValueError:
        raise Http404 from None
    return HttpResponse(draw(portrait), content_type="image/svg+xml")
