"""A button as a pin-back badge, made from its name, set and recipe alone."""

import math
import re
import textwrap
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

# Printer's inks. Paper-coloured lettering is legible on every rim.
RIMS = ("#1f3a5f", "#7a1f1a", "#23483a", "#4a2c4f", "#2b2622", "#6b3f12", "#14505a")
GROUNDS = ("#e0a526", "#d9482f", "#3f9a8c", "#5b8fc7", "#e07f3a", "#8fae4a", "#d4718c", "#9c7fc2")

RIBBON_WIDTH = 160
LARGEST_LETTERS = {1: 44, 2: 23, 3: 15}  # that the ribbon's height allows, by number of lines
STUD_ORBIT = 75
LONGEST_ARC = 7  # studs; any more go in two rows


class Line(NamedTuple):
    text: str
    y: int
    font_size: int


class Stud(NamedTuple):
    """One die of the recipe, on the lower edge."""

    x: int
    y: int
    radius: int
    lines: list[Line]


@dataclass(frozen=True)
class Badge:
    """Coordinates run from -100 to 100. The recipe need not be one that can be played."""

    name: str
    set: str
    recipe: str

    @property
    def rim(self) -> str:
        return RIMS[crc32(self.set.encode()) % len(RIMS)]

    @property
    def ground(self) -> str:
        return GROUNDS[self._luck % len(GROUNDS)]

    @property
    def tilt(self) -> int:
        return (-7, -4, 4, 7)[self._luck // len(GROUNDS) % 4]

    @property
    def initials(self) -> Line:
        words = re.findall(r"\w[\w']*", self._title.removeprefix("THE ")) or ["?"]
        text = words[0][0] + words[-1][0] if len(words) > 1 else words[0][:2]
        size = _fit(text, 104, 78)
        return Line(text, round(size * 0.4), size)

    @property
    def set_size(self) -> int:
        return _fit(self.set.upper(), 150, 19, spacing=0.12)

    @property
    def name_lines(self) -> list[Line]:
        """On as many lines as makes the letters largest."""
        layouts = (_lettered(_wrapped(self._title, most)) for most in LARGEST_LETTERS)
        return max(layouts, key=lambda lines: lines[0].font_size)

    @property
    def studs(self) -> list[Stud]:
        # A button with no recipe of its own gets one when the game starts.
        dice = self.recipe.split() or ["?"] * 3
        places = _arc(len(dice)) if len(dice) <= LONGEST_ARC else _two_rows(len(dice))
        return [_stud(die, *place) for die, place in zip(dice, places, strict=True)]

    @property
    def _luck(self) -> int:
        return crc32(self.name.encode())

    @property
    def _title(self) -> str:
        """Without the bracket that tells namesakes apart, as in `Steve (The Core)`."""
        return (self.name.partition(" (")[0].strip() or "?").upper()


def _fit(text: str, room: float, largest: float, spacing: float = 0) -> int:
    """The font size at which the text is no wider than `room`."""
    ems = sum(_width(letter) + spacing for letter in text)
    return int(min(largest, room / ems if ems else largest))


def _width(letter: str) -> float:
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


def _lettered(lines: list[str]) -> list[Line]:
    size = min(_fit(line, RIBBON_WIDTH, LARGEST_LETTERS[len(lines)]) for line in lines)
    middle = (len(lines) - 1) / 2
    return [Line(text, round((row - middle + 0.4) * size), size) for row, text in enumerate(lines)]


def _arc(count: int) -> list[tuple[float, float, float]]:
    step = min(0.46, 1.8 / max(count - 1, 1))  # radians between neighbours
    angles = ((place - (count - 1) / 2) * step for place in range(count))
    radius = STUD_ORBIT * step * 0.48
    return [(STUD_ORBIT * math.sin(at), STUD_ORBIT * math.cos(at), radius) for at in angles]


def _two_rows(count: int) -> list[tuple[float, float, float]]:
    upper = (count + 1) // 2
    step = min(26, 240 / count)  # the lower row is hemmed in by the rim
    return [
        ((place - (length - 1) / 2) * step, y, step * 0.47)
        for length, y in [(upper, 48), (count - upper, 48 + step)]
        for place in range(length)
    ]


def _stud(die: str, x: float, y: float, radius: float) -> Stud:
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
        size = _fit(words, room * radius, largest * radius)
        lines.append(Line(words, round(y + drop * radius + 0.4 * size), size))
    return Stud(round(x), round(y), round(radius), lines)
