"""Loading the shipped buttons, and finding one by name.

Each set is one TOML file: the published ones in `sets`, and our own in `originals`.
"""

import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from buttonmen.base_struct import FrozenStruct
from buttonmen.catalogue import playability
from buttonmen.english import listed
from buttonmen.position import Button
from buttonmen.specials.random_recipes import GENERATORS

# For other programs' lists, which know a special only by its button's name. Fan buttons are here
# too. Nothing else may read a special off a name.
SPECIAL_BY_NAME = {
    "Ashley Jay": "ashley-jay",
    "Black Jack": "black-jack",
    "Connecticut": "connecticut",
    "Orry": "orry",
    "Portia": "portia",
    "Shamrock": "shamrock",
    "Shamrock II": "shamrock",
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

# Other programs mark these as having a special, but none is recorded, so they play without one.
PLAYED_AS_WRITTEN = frozenset({"Arizona", "Hawaii", "Iowa", "irilyth"})


def is_special_settled(name: str) -> bool:
    """Return True if another program's button of this name needs no special that we lack."""
    return name in SPECIAL_BY_NAME or name in PLAYED_AS_WRITTEN


class CatalogueButton(FrozenStruct, frozen=True, forbid_unknown_fields=True):
    """One button, as its set's file describes it."""

    name: str
    recipe: str = ""  # none if its special makes one
    tournament_legal: bool = True
    special: str = ""  # a key of `buttonmen.specials.SPECIALS`
    awaited_special: str = ""  # a printed special that it cannot be played without
    ignored_special: str = ""  # a printed special that it is played without
    icon: str = ""  # a key of `buttonmen.icons.ICONS`
    icon_uses: int | None = None  # in a game
    in_random_draws: bool = True
    line: str = ""  # one line of character
    idea: str = ""  # how its recipe plays
    portrait: dict[str, str] | None = None  # some features of its face; its name decides the rest

    @property
    def waits_for(self) -> str:
        """What the rules lack to play this button, in words; empty if it is playable."""
        return playability.waits_for(self.recipe, self.special, self.awaited_special)


class ButtonSet(FrozenStruct, frozen=True, forbid_unknown_fields=True):
    key: str  # the name of its file
    name: str
    buttons: tuple[CatalogueButton, ...]
    faction: str = ""
    description: str = ""
    skills: tuple[str, ...] = ()  # the names of those that it is about
    is_original: bool = False


RANDOM_RECIPES = ButtonSet(
    "random-recipes",
    "Random recipes",
    tuple(
        CatalogueButton(
            generator.key.replace("-", " ").title(),
            special=generator.key,
            tournament_legal=False,
            in_random_draws=False,
        )
        for generator in GENERATORS
    ),
)


@cache
def published_sets() -> tuple[ButtonSet, ...]:
    """Return the published sets, in order of file name."""
    return tuple(_read_sets("sets"))


@cache
def original_sets() -> tuple[ButtonSet, ...]:
    """Return our own sets of fighters, in order of file name. None is tournament legal."""
    return tuple(
        replace(
            each,
            is_original=True,
            buttons=tuple(replace(entry, tournament_legal=False) for entry in each.buttons),
        )
        for each in _read_sets("originals")
    )


def shipped_sets() -> tuple[ButtonSet, ...]:
    """Return the published sets, our own, and the set of random recipes."""
    return (*published_sets(), *original_sets(), RANDOM_RECIPES)


def _read_sets(folder: str) -> Iterator[ButtonSet]:
    for path in sorted((files(__name__) / folder).iterdir(), key=lambda path: path.name):
        if path.name.endswith(".toml"):
            fields = tomllib.loads(path.read_text("utf-8"))
            yield msgspec.convert({"key": path.name.removesuffix(".toml"), **fields}, ButtonSet)


def fold(name: str) -> str:
    """Normalise a name for comparison, ignoring letter case, spacing and apostrophe style."""
    plain = unicodedata.normalize("NFKC", name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(plain.casefold().split())


def find(name: str) -> Button:
    """Return the button of that name, in any letter case.

    Raise `LookupError` if it is unknown or cannot be played.
    """
    entry = _buttons_by_name().get(fold(name))
    if not entry:
        near = _similar_names(fold(name))
        hint = f" Did you mean {listed(near, 'or')}?" if near else ""
        raise LookupError(f"There is no button called {name!r}.{hint}")
    if entry.waits_for:
        raise LookupError(f"{entry.name} cannot be played yet. It waits for {entry.waits_for}.")
    return Button(entry.name, entry.recipe, entry.special, entry.icon, entry.icon_uses)


@cache
def _buttons_by_name() -> Mapping[str, CatalogueButton]:
    return {fold(entry.name): entry for each in shipped_sets() for entry in each.buttons}


def _similar_names(folded: str) -> list[str]:
    """Return up to three button names to suggest for an unknown one."""
    longer = [name for name in _buttons_by_name() if len(folded) > 2 and folded in name]
    near = dict.fromkeys([*longer, *get_close_matches(folded, _buttons_by_name(), cutoff=0.7)])
    return [_buttons_by_name()[name].name for name in near][:3]
