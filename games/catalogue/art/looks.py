"""The look of each set's badges: its colours, background, rim, ribbon and emblem.

`looks.toml` chooses the looks of the shipped sets. Any other set's follows from its name.
"""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec

from games.catalogue.art.shapes import BACKGROUNDS, RIBBONS, RIMS

# What `sync_shipped` adds to the name of a shipped set, if the site already had one of that name.
_SUFFIX = re.compile(r" \((published|built-in)( \d+)?\)$")


class Palette(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rim: str
    on_rim: str
    ribbon: str
    on_ribbon: str
    grounds: tuple[str, ...]  # each button has one. They are light enough to show black hair.


class LooksFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    palettes: dict[str, Palette]
    emblems: dict[str, str]
    sets: dict[str, str]


@dataclass(frozen=True)
class Look:
    """The names of the parts of a set's badges."""

    palette: str
    background: str
    rim: str
    ribbon: str
    emblem: str


@cache
def looks_file() -> LooksFile:
    text = files(__package__).joinpath("looks.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), LooksFile)


def look_of(set_name: str) -> Look:
    """Return the look of the set with this name."""
    known = looks_file()
    if chosen := known.sets.get(_SUFFIX.sub("", set_name)):
        return Look(*chosen.split())
    parts = (known.palettes, BACKGROUNDS, RIMS, RIBBONS, _ANY_SETS_EMBLEMS)
    return Look(*(_best_for(set_name, list(options)) for options in parts))


def _best_for(set_name: str, options: list[str]) -> str:
    """Pick an option by hash, in such a way that adding an option changes few sets' looks."""
    return max(options, key=lambda option: hashlib.sha256(f"{set_name}/{option}".encode()).digest())


# Those that say nothing about a set's theme.
_ANY_SETS_EMBLEMS = ("bolt", "die", "flag", "gem", "shield", "sparkle", "star", "sun", "target")
