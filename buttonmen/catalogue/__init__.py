"""The published buttons: one TOML file for each set, in `sets`."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from buttonmen.value import Value

SPECIAL_BY_NAME = {
    "Bruno": "bruno",
    "Pappy": "pappy",
    "Echo": "echo",
    "Zero": "echo",
    "Giant": "giant",
    "Guillermo": "different-swings",
    "Oregon": "different-swings",
    "Gordo": "gordo",
    "Largo": "makes-no-skill-attacks",
    "The Flying Squirrel": "makes-no-skill-attacks",
    "The Japanese Beetle": "suffers-no-skill-attacks",
}


class Entry(Value, frozen=True, forbid_unknown_fields=True):
    name: str
    recipe: str
    tournament_legal: bool = True


class ButtonSet(Value, frozen=True, forbid_unknown_fields=True):
    name: str
    buttons: tuple[Entry, ...]


@cache
def published_sets() -> tuple[ButtonSet, ...]:
    paths = sorted((files(__name__) / "sets").iterdir(), key=lambda path: path.name)
    return tuple(
        msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), ButtonSet)
        for path in paths
        if path.name.endswith(".toml")
    )
