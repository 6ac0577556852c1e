"""A button as a pin-back badge, made from its name, set and recipe alone."""

import math
import re
import textwrap
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

# Printer's inks. Paper-coloured lettering is legible on every rim.
RIM_COLOURS = ("#1f3a5f", "#7a1f1a", "#23483a", "#4a2c4f", "#2b2622", "#6b3f12", "#14505a")
BACKGROUND_COLOURS = (
    "#e0a526",
    "#d9482f",
    "#3f9a8c",
    "#5b8fc7",
    "#e07f3a",
    "#8fae4a",
    "#d4718c",
    "#9c7fc2",
)

RIBBON_WIDTH = 160
MAX_FONT_SIZES = {1: 44, 2: 23, 3: 15}  # that the ribbon's height allows, by number of lines
DICE_ARC_RADIUS = 75
MAX_DICE_IN_ARC = 7  # studs; any more go in two rows


class TextLine(NamedTuple):
    text: str
    y: int
    font_size: int


class DieCircle(NamedTuple):
    """One die of the recipe, on the lower edge."""

    x: int
    y: int
    radius: int
    lines: list[TextLine]


@dataclass(frozen=True)
class Badge:
    """Coordinates run from -100 to 100. The recipe need not be one that can be played."""

    name: str
    set: str
    recipe: str

    @property
    def rim(self) -> str:
        return RIM_COLOURS[crc32(self.set.encode()) % len(RIM_COLOURS)]

    @property
    def ground(self) -> str:
        return BACKGROUND_COLOURS[self._luck % len(BACKGROUND_COLOURS)]

    @property
    def tilt(self) -> int:
        return (-7, -4, 4, 7)[self._luck // len(BACKGROUND_COLOURS) % 4]

    @property
    def initials(self) -> TextLine:
        words = re.findall(r"\w[\w']*", self._title.removeprefix("THE ")) or ["?"]
        text = words[0][0] + words[-1][0] if len(words) > 1 else words[0][:2]
        size = _fitting_font_size(text, 104, 78)
        return TextLine(text, round(size * 0.4), size)

    @property
    def set_size(self) -> int:
        return _fitting_font_size(self.set.upper(), 150, 19, spacing=0.12)

    @property
    def name_lines(self) -> list[TextLine]:
        """On as many lines as makes the letters largest."""
        layouts = (_name_lines(_wrapped(self._title, most)) for most in MAX_FONT_SIZES)
        return max(layouts, key=lambda lines: lines[0].font_size)

    @property
    def studs(self) -> list[DieCircle]:
        # A button with no recipe of its own gets one when the game starts.
        dice = self.recipe.split() or ["?"] * 3
        places = (
            _arc_positions(len(dice))
            if len(dice) <= MAX_DICE_IN_ARC
            else _two_row_positions(len(dice))
        )
        return [_die_circle(die, *place) for die, place in zip(dice, places, strict=True)]

    @property
    def _luck(self) -> int:
        return crc32(self.name.encode())

    @property
    def _title(self) -> str:
        """Without the bracket that tells namesakes apart, as in `Steve (The Core)`."""
        return (self.name.partition(" (")[0].strip() or "?").upper()


def _fitting_font_size(text: str, room: float, largest: float, spacing: float = 0) -> int:
    """The font size at which the text is no wider than `room`."""
    ems = sum(_letter_width(letter) + spacing for letter in text)
    return int(min(largest, room / ems if ems else largest))


def _letter_width(letter: str) -> float:
    """Roughly, in ems of the poster face. Other scripts fall back to wider faces."""
    if letter in " I.,'!:|`":
        return 0.32
    if letter in "MWmw%@#&":
        return 0.8
    return 0.53 if letter <= "\N{LATIN SMALL LETTER Y WITH DIAERESIS}" else 1


def _wrapped(title: str, most: int) -> list[str]:
    """The evenest split into at most so many lines. Only an absurdly long word is broken."""
    longest_word = max(map(len, re.split(r" |(?<=-)", title)))
    for width in range(min(longest_word, 20), len(title)):
        if len(lines := textwrap.wrap(title, max(width, 1))) <= most:
            return lines
    return [title]


def _name_lines(lines: list[str]) -> list[TextLine]:
    size = min(_fitting_font_size(line, RIBBON_WIDTH, MAX_FONT_SIZES[len(lines)]) for line in lines)
    middle = (len(lines) - 1) / 2
    return [
        TextLine(text, round((row - middle + 0.4) * size), size) for row, text in enumerate(lines)
    ]


def _arc_positions(count: int) -> list[tuple[float, float, float]]:
    step = min(0.46, 1.8 / max(count - 1, 1))  # radians between neighbours
    angles = ((place - (count - 1) / 2) * step for place in range(count))
    radius = DICE_ARC_RADIUS * step * 0.48
    return [
        (DICE_ARC_RADIUS * math.sin(at), DICE_ARC_RADIUS * math.cos(at), radius) for at in angles
    ]


def _two_row_positions(count: int) -> list[tuple[float, float, float]]:
    upper = (count + 1) // 2
    step = min(26, 240 / count)  # the lower row is hemmed in by the rim
    return [
        ((place - (length - 1) / 2) * step, y, step * 0.47)
        for length, y in [(upper, 48), (count - upper, 48 + step)]
        for place in range(length)
    ]


def _die_circle(die: str, x: float, y: float, radius: float) -> DieCircle:
    # Plasma's choices and Deception's worth are too much for so small a space.
    brief = re.sub(r"\[.*?\]|(?<=\{).*?(?=\})", "", die)
    before, _, rest = brief.partition("(")
    form, _, after = rest.partition(")")
    text, codes = before + form + after, before + after
    if len(text) > 3 and codes and form:
        rows = [(codes, -0.42, 1.15, 0.7), (form, 0.33, 1.45, 0.8)]
    else:
        rows = [(text, 0, 1.62, 1.2)]
    lines = []
    for words, drop, room, largest in rows:  # in radii
        size = _fitting_font_size(words, room * radius, largest * radius)
        lines.append(TextLine(words, round(y + drop * radius + 0.4 * size), size))
    return DieCircle(round(x), round(y), round(radius), lines)
