"""Draw the web app's icons in static/icons/, after the shapes in static/icon.svg.

Run it with `.venv/bin/python bin/draw_icons.py`.
"""

from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).resolve().parents[1] / "static" / "icons"
RED, PAPER, INK, CLEAR = "#c42b1c", "#fbf5e6", "#211a15", "#ffffff00"

# On a grid of 64. The die lies within the middle four fifths, which no launcher's mask crops.
DIE = [(32, 9), (52, 20.5), (52, 43.5), (32, 55), (12, 43.5), (12, 20.5)]
FACE = [(32, 19), (44.5, 40), (19.5, 40)]
SCALE = 32  # drawn large and then shrunk, for smooth edges


def draw(name: str, size: int, *, background: str, disc: str, die: str, face: str) -> None:
    """Save one icon as a PNG, `size` pixels square, in these colours."""
    image = Image.new("RGBA", (64 * SCALE, 64 * SCALE), background)
    pen = ImageDraw.Draw(image)
    pen.circle((32 * SCALE, 32 * SCALE), 31 * SCALE, fill=disc)
    for corners, colour in [(DIE, die), (FACE, face)]:
        pen.polygon([(x * SCALE, y * SCALE) for x, y in corners], fill=colour)
    image.resize((size, size), Image.Resampling.BOX).save(
        FOLDER / f"{name}-{size}.png", optimize=True
    )


if __name__ == "__main__":
    for size in (192, 512):
        draw("icon", size, background=CLEAR, disc=RED, die=PAPER, face=INK)
    draw("maskable", 512, background=RED, disc=RED, die=PAPER, face=INK)
    # Android's status bar shows only a picture's outline.
    draw("badge", 96, background=CLEAR, disc=CLEAR, die="white", face=CLEAR)
