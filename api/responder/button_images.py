"""Serve the PNG that a button's `artFilename` names: its illustration, or else a plain badge."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from font_fjallaone import font_directory
from PIL import Image, ImageDraw, ImageFont

from api.responder import buttons
from games.catalogue.art.badges import Badge

_IMAGE_SIZE = 200  # pixels; one for each unit of the badge's SVG
_FONT = Path(font_directory) / "FjallaOne-Regular.ttf"
_PAPER, _INK = "#f6efdf", "#221c17"


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def button_image(request: HttpRequest, stem: str) -> HttpResponse:
    """Return the image of the button whose `artFilename` is `stem` plus ".png"."""
    button = buttons.find_by_art_filename(stem)
    if button is None:
        raise Http404
    if button.has_illustration:
        png = _as_png(Image.open(BytesIO(button.illustration.image)))
    else:
        copy = button.copy()
        png = _draw_badge(Badge(copy.name, copy.set, copy.recipe))
    return HttpResponse(png, content_type="image/png")


@lru_cache(maxsize=64)
def _draw_badge(badge: Badge) -> bytes:
    """Return a PNG of a round badge with the button's name across it."""
    image, middle = Image.new("RGBA", (_IMAGE_SIZE, _IMAGE_SIZE)), _IMAGE_SIZE // 2
    pen = ImageDraw.Draw(image)
    pen.circle((middle, middle), 98, badge.palette.rim)
    pen.circle((middle, middle), 69, badge.ground)
    pen.rectangle((7, middle - 28, _IMAGE_SIZE - 7, middle + 28), _PAPER)
    for line in badge.name_lines:
        font = ImageFont.truetype(_FONT, max(line.font_size, 1))
        pen.text((middle, middle + line.y), line.text, _INK, font, anchor="ms")
    return _as_png(image)


def _as_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
