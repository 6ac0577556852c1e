"""Converting uploaded pictures into illustrations."""

import struct
import zlib
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from games.admin import buttons
from games.catalogue.illustrations import prepare_illustration

GREY, COLOUR, PALETTE, GREY_ALPHA, COLOUR_ALPHA = 0, 2, 3, 4, 6


def png(depth, kind, pixel, **chunks):
    """Return 8 by 8 of one pixel. Pillow cannot write most of these."""
    bits = "".join(f"{sample:0{depth}b}" for sample in pixel) * 8
    row = b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    header = struct.pack(">IIBBBBB", 8, 8, depth, kind, 0, 0, 0)
    file = b"\x89PNG\r\n\x1a\n"
    for name, body in {
        "IHDR": header,
        **chunks,
        "IDAT": zlib.compress(row * 8),
        "IEND": b"",
    }.items():
        named = name.encode() + body
        file += len(body).to_bytes(4) + named + zlib.crc32(named).to_bytes(4)
    return file


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def prepared(upload):
    return Image.open(BytesIO(prepare_illustration(upload))).convert("RGBA")


@pytest.mark.parametrize(
    ("depth", "kind", "pixel", "expected"),
    [
        (1, GREY, [1], (255, 255, 255, 255)),
        (2, GREY, [1], (85, 85, 85, 255)),
        (4, GREY, [3], (51, 51, 51, 255)),
        (16, GREY, [0x4000], (64, 64, 64, 255)),
        (16, GREY_ALPHA, [0x4000, 0x8000], (64, 64, 64, 128)),
        (16, COLOUR, [0x4000, 0x8000, 0xC000], (64, 128, 192, 255)),
        (16, COLOUR_ALPHA, [0x4000, 0x8000, 0xC000, 0x8000], (64, 128, 192, 128)),
    ],
)
def test_every_depth_keeps_its_colour(depth, kind, pixel, expected):
    assert prepared(png(depth, kind, pixel)).getpixel((4, 4)) == pytest.approx(expected, abs=3)


@pytest.mark.parametrize(
    ("depth", "kind", "clear"),
    [
        *((depth, GREY, [1]) for depth in (1, 2, 4, 8)),
        (16, GREY, [0x4000]),
        (8, COLOUR, [1, 2, 3]),
        (16, COLOUR, [0x4000, 0x8000, 0xC000]),
    ],
)
def test_the_transparent_colour_is_clear_and_no_other(depth, kind, clear):
    key = b"".join(sample.to_bytes(2) for sample in clear)
    assert prepared(png(depth, kind, clear, tRNS=key)).getpixel((4, 4))[3] == 0
    assert prepared(png(depth, kind, [0] * len(clear), tRNS=key)).getpixel((4, 4))[3] == 255


def test_a_palette_keeps_its_alpha():
    file = png(2, PALETTE, [1], PLTE=bytes([0, 0, 0, 64, 128, 192]), tRNS=bytes([255, 128]))
    assert prepared(file).getpixel((4, 4)) == pytest.approx((64, 128, 192, 128), abs=3)


def test_a_large_picture_is_shrunk_without_seams_or_a_second_copy(monkeypatch):
    file, converted, convert = saved(Image.new("L", (3301, 1001), 90)), [], Image.Image.convert

    def spy(image, *args, **kwargs):
        converted.append(image.width * image.height)
        return convert(image, *args, **kwargs)

    monkeypatch.setattr(Image.Image, "convert", spy)
    picture = prepared(file)
    assert picture.size == (800, 243)
    assert picture.getchannel("A").getextrema() == (255, 255)
    assert picture.getchannel("R").getextrema() == pytest.approx((90, 90), abs=2)
    assert max(converted) < 1_000_000


@pytest.mark.parametrize(("kind", "size"), [("PNG", (1, 20_001)), ("WEBP", (3000, 2001))])
def test_a_picture_that_would_take_too_much_memory_is_refused(kind, size):
    with pytest.raises(ValidationError, match="at most 25 million pixels"):
        prepare_illustration(saved(Image.new("L", size), kind, lossless=True, method=0))


def test_a_picture_is_prepared_outside_the_admins_transaction(make_player, signed_in, monkeypatch):
    depths = []
    monkeypatch.setattr(
        buttons, "prepare_illustration", lambda _: depths.append(len(connection.atomic_blocks))
    )
    staff = signed_in(make_player("Boss", staff=True))
    staff.post("/admin/games/button/add/", {"picture": SimpleUploadedFile("a.png", b"a")})
    assert depths == [len(connection.atomic_blocks)]
