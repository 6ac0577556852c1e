"""Lay out a button's badge (colours, lettering and dice) from its name, set and recipe."""

import math
import re
import textwrap
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

# Paper-coloured lettering is legible on every rim colour.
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
MAX_DICE_IN_ARC = 7  # any more go in two rows


class TextLine(NamedTuple):
    text: str
    y: int
    font_size: int


class DieCircle(NamedTuple):
    """The small circle that shows one die of the recipe, on the badge's lower edge."""

    x: int
    y: int
    radius: int
    lines: list[TextLine]


@dataclass(frozen=True)
class Badge:
    """The layout of one button's badge.

    Coordinates run from -100 to 100. The recipe need not be playable.
    """

    name: str
    set: str
    recipe: str

    @property
    def rim(self) -> str:
        """Return the rim's colour, which follows from the set's name."""
        return RIM_COLOURS[crc32(self.set.encode()) % len(RIM_COLOURS)]

    @property
    def ground(self) -> str:
        """Return the background colour, which follows from the button's name."""
        return BACKGROUND_COLOURS[self._name_hash % len(BACKGROUND_COLOURS)]

    @property
    def tilt(self) -> int:
        """Return the badge's slant in degrees, which follows from the button's name."""
        return (-7, -4, 4, 7)[self._name_hash // len(BACKGROUND_COLOURS) % 4]

    @property
    def initials(self) -> TextLine:
        words = re.findall(r"\w[\w']*", self._title.removeprefix("THE ")) or ["?"]
        text = words[0][0] + words[-1][0] if len(words) > 1 else words[0][:2]
        size = _fitting_font_size(text, 104, 78)
        return TextLine(text, round(size * 0.4), size)

    @property
    def set_size(self) -> int:
        """Return the font size for the set's name."""
        return _fitting_font_size(self.set.upper(), 150, 19, spacing=0.12)

    @property
    def name_lines(self) -> list[TextLine]:
        """Return the name, split over the number of lines that gives the largest letters."""
        layouts = (_name_lines(_wrapped(self._title, max_lines)) for max_lines in MAX_FONT_SIZES)
        return max(layouts, key=lambda lines: lines[0].font_size)

    @property
    def studs(self) -> list[DieCircle]:
        """Return a small circle for each die of the recipe."""
        # A button with no recipe of its own gets one when the game starts.
        dice = self.recipe.split() or ["?"] * 3
        places = (
            _arc_positions(len(dice))
            if len(dice) <= MAX_DICE_IN_ARC
            else _two_row_positions(len(dice))
        )
        return [_die_circle(die, *place) for die, place in zip(dice, places, strict=True)]

    @property
    def _name_hash(self) -> int:
        return crc32(self.name.encode())

    @property
    def _title(self) -> str:
        """Return the name in capitals, without a bracketed suffix as in `Steve (The Core)`."""
        return (self.name.partition(" (")[0].strip() or "?").upper()


def _fitting_font_size(text: str, room: float, largest: float, spacing: float = 0) -> int:
    """Return the font size at which the text is no wider than `room`."""
    ems = sum(_letter_width(letter) + spacing for letter in text)
    return int(min(largest, room / ems if ems else largest))


def _letter_width(letter: str) -> float:
    """Estimate a letter's width in ems of the heading font. Other scripts use wider fonts."""
    if letter in " I.,'!:|`":
        return 0.32
    if letter in "MWmw%@#&":
        return 0.8
    return 0.53 if letter <= "\N{LATIN SMALL LETTER Y WITH DIAERESIS}" else 1


def _wrapped(title: str, max_lines: int) -> list[str]:
    """Split the title evenly into at most `max_lines` lines, breaking only very long words."""
    longest_word = max(map(len, re.split(r" |(?<=-)", title)))
    for width in range(min(longest_word, 20), len(title)):
        if len(lines := textwrap.wrap(title, max(width, 1))) <= max_lines:
            return lines
    return [title]


def _name_lines(lines: list[str]) -> list[TextLine]:
    """Return the lines centred vertically, at the largest font size that fits the ribbon."""
    size = min(_fitting_font_size(line, RIBBON_WIDTH, MAX_FONT_SIZES[len(lines)]) for line in lines)
    middle = (len(lines) - 1) / 2
    return [
        TextLine(text, round((row - middle + 0.4) * size), size) for row, text in enumerate(lines)
    ]


def _arc_positions(count: int) -> list[tuple[float, float, float]]:
    """Return the x, y and radius of each die's circle, along the badge's lower edge."""
    step = min(0.46, 1.8 / max(count - 1, 1))  # radians between neighbours
    angles = ((place - (count - 1) / 2) * step for place in range(count))
    radius = DICE_ARC_RADIUS * step * 0.48
    return [
        (DICE_ARC_RADIUS * math.sin(at), DICE_ARC_RADIUS * math.cos(at), radius) for at in angles
    ]


def _two_row_positions(count: int) -> list[tuple[float, float, float]]:
    """Return the x, y and radius of each die's circle, in two rows."""
    upper = (count + 1) // 2
    step = min(26, 240 / count)  # the lower row must fit inside the rim
    return [
        ((place - (length - 1) / 2) * step, y, step * 0.47)
        for length, y in [(upper, 48), (count - upper, 48 + step)]
        for place in range(length)
    ]


def _die_circle(die: str, x: float, y: float, radius: float) -> DieCircle:
    """Return a circle with the die's notation fitted into one or two lines."""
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
