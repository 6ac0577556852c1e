"""Turning an uploaded picture into an illustration that is safe to serve."""

from io import BytesIO

from django.core.exceptions import ValidationError
from PIL import Image, ImageOps

LARGEST_UPLOAD_KB = 900  # with the rest of its form, this fits the site's limit on a request
MOST_MEGAPIXELS = 25
LONGEST_SIDE = 800


def prepare_illustration(upload: bytes) -> bytes:
    """Drawn afresh as a WebP, so that nothing but its pixels is kept: not a photo's location."""
    if len(upload) > LARGEST_UPLOAD_KB * 1024:
        raise ValidationError(f"A picture can be at most {LARGEST_UPLOAD_KB} KB.")
    too_large = ValidationError(f"A picture can have at most {MOST_MEGAPIXELS} million pixels.")
    try:
        with Image.open(BytesIO(upload), formats=["PNG", "JPEG", "WEBP"]) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):  # each is Pillow's word for some kind of damage
        raise ValidationError("This is not a whole PNG, JPEG or WebP picture.") from None
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image = BytesIO()
    picture.save(image, "WEBP", quality=88)
    return image.getvalue()
