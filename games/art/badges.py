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

RIBBON_WIDTH = 164
LETTER_WIDTH = 0.52  # of the poster face's capitals, in ems
STUD_ORBIT = 75


class Line(NamedTuple):
    text: str
    y: int


class Stud(NamedTuple):
    """One die of the recipe, on the lower edge."""

    text: str
    x: int
    y: int
    radius: int
    font_size: int


@dataclass(frozen=True)
class Badge:
    """Coordinates run from -100 to 100."""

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
    def initials(self) -> str:
        words = self._title.split()
        return "".join(word[0] for word in words[:2]) if len(words) > 1 else self._title[:2]

    @property
    def set_size(self) -> int:
        return min(19, round(290 / max(len(self.set), 1)))

    @property
    def name_size(self) -> int:
        widest = max(map(len, self._wrapped))
        return min(44 if len(self._wrapped) == 1 else 23, int(RIBBON_WIDTH / LETTER_WIDTH / widest))

    @property
    def name_lines(self) -> list[Line]:
        middle = (len(self._wrapped) - 1) / 2
        return [
            Line(text, round((row - middle + 0.4) * self.name_size))
            for row, text in enumerate(self._wrapped)
        ]

    @property
    def studs(self) -> list[Stud]:
        dice = [re.sub(r"[()]", "", word) for word in self.recipe.split()]
        step = min(0.5, 2.2 / max(len(dice), 1))  # radians between neighbours
        radius = round(STUD_ORBIT * step * 0.47)
        angles = ((place - (len(dice) - 1) / 2) * step for place in range(len(dice)))
        return [
            Stud(
                text,
                round(STUD_ORBIT * math.sin(angle)),
                round(STUD_ORBIT * math.cos(angle)),
                radius,
                round(radius * min(1.2, 3.2 / len(text))),
            )
            for text, angle in zip(dice, angles, strict=True)
        ]

    @property
    def _luck(self) -> int:
        return crc32(self.name.encode())

    @property
    def _title(self) -> str:
        """Without the bracket that tells namesakes apart, as in `Steve (The Core)`."""
        return (self.name.partition(" (")[0].strip() or "?").upper()

    @property
    def _wrapped(self) -> list[str]:
        if len(self._title) <= 12:
            return [self._title]
        width = max(12, len(self._title) * 2 // 3)
        return textwrap.wrap(self._title, width, max_lines=2, placeholder="…")
