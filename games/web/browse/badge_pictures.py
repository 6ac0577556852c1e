"""Serve the part of a button's illustration that its badge shows."""

from contextlib import suppress
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.catalogue.illustrations import crop_for_badge
from games.models import Button, Illustration

_FOR_A_DAY = {"Cache-Control": "private, max-age=86400"}
_BLANK = '<svg xmlns="http://www.w3.org/2000/svg"/>'


@require_safe
def picture(request: HttpRequest, pk: int, digest: str) -> HttpResponse:
    """Return the button's present picture, or a blank one if the catalogue shows none.

    A game's copy of a button keeps its digest, so an old one must not give a broken image.
    """
    listed = Button.objects.listed().filter(pk=pk)
    if present := listed.values_list("illustration_digest", flat=True).first():
        with suppress(Illustration.DoesNotExist):  # it was replaced or removed just now
            image = _cropped(pk, present)
            return HttpResponse(image, Illustration.content_type, headers=_FOR_A_DAY)
    return HttpResponse(_BLANK, "image/svg+xml")


@lru_cache(maxsize=512)
def _cropped(pk: int, digest: str) -> bytes:
    stored = Illustration.objects.get(button=pk, button__illustration_digest=digest)
    return crop_for_badge(bytes(stored.image))
