"""Draw a portrait as SVG, in DiceBear's Open Peeps style: art by Pablo Stanley, under CC0."""

import json
from functools import cache
from importlib.resources import files
from threading import Lock
from typing import TYPE_CHECKING, Any

from accounts.portraits.features import COLOURS, NONE, SKINS, Portrait

if TYPE_CHECKING:
    from dicebear import Style

# Loading the style takes half a second, and a page of badges asks for dozens of portraits at once.
_style_lock = Lock()


def draw(portrait: Portrait) -> str:
    """Return the portrait as a square SVG image."""
    from dicebear import Avatar  # slow to import, and most processes draw nothing

    options: dict[str, Any] = {
        "inkColor": "#211a15",
        "headContrastColor": "#8a7a66",
        "clothingColor": "#211a15" if portrait.colour == "red" else "#c42b1c",
        "skinColor": SKINS[portrait.skin],
        "backgroundColor": "#00000000" if portrait.colour == NONE else COLOURS[portrait.colour],
    }
    parts = {
        "head": portrait.head,
        "expression": portrait.expression,
        "facialHair": portrait.beard,
        "accessories": portrait.glasses,
        "mask": NONE,
    }
    for part, variant in parts.items():
        options[f"{part}Probability"] = 0 if variant == NONE else 100
        if variant != NONE:
            options[f"{part}Variant"] = variant
    with _style_lock:
        style = _style()
    return Avatar(style, options).to_string()


@cache
def _style() -> "Style":
    from dicebear import Style

    return Style(json.loads(files("dicebear_styles").joinpath("open-peeps.json").read_bytes()))
