"""The campaign's factions and opponents, as `opponents.toml` describes them. It needs no Django."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from accounts.portraits.features import Portrait
from buttonmen import Button, Rules, catalogue
from buttonmen.base_struct import FrozenStruct

DATA_FILE = Path(__file__).with_name("opponents.toml")


class Opponent(FrozenStruct, frozen=True, forbid_unknown_fields=True):
    """One opponent, and the terms of the fight with them. The data file explains each field."""

    slug: str
    name: str
    line: str
    face: dict[str, str]
    topic: str
    idea: str
    level: Literal["easy", "medium", "hard"]
    button: str
    your_button: str
    wins_needed: tuple[int, int]
    lesson: str = ""
    rules_section: str = ""
    first_move_rush: bool = False
    no_special: bool = False

    @property
    def buttons(self) -> tuple[Button, Button]:
        """Return the player's button and the opponent's, from the published catalogue."""
        own = catalogue.find(self.your_button)
        own = Button(own.name, own.recipe) if self.no_special else own
        return own, catalogue.find(self.button)

    @property
    def rules(self) -> Rules:
        return Rules(wins_needed=self.wins_needed, first_move_rush=self.first_move_rush)

    @property
    def portrait(self) -> Portrait:
        return Portrait.from_seed(self.slug, self.face)

    @property
    def number(self) -> int:
        """Return the fight's place in the campaign, counting from 1."""
        return list(all_opponents()).index(self.slug) + 1

    @property
    def faction(self) -> "Faction":
        return next(each for each in all_factions() if self in each.opponents)

    @property
    def length(self) -> str:
        """Describe how many rounds the fight takes."""
        own, theirs = self.wins_needed
        if own != theirs:
            return f"You need {own} round{'s' * (own > 1)}, they need {theirs}"
        return "One round" if own == 1 else f"First to {own} rounds"


class Faction(FrozenStruct, frozen=True, forbid_unknown_fields=True):
    name: str
    about: str
    victory: str
    opponents: tuple[Opponent, ...]


@cache
def all_factions() -> tuple[Faction, ...]:
    data = msgspec.toml.decode(DATA_FILE.read_bytes(), type=dict[str, tuple[Faction, ...]])
    return data["factions"]


@cache
def all_opponents() -> Mapping[str, Opponent]:
    """Return the opponents by slug, in the order in which they are fought."""
    return {each.slug: each for faction in all_factions() for each in faction.opponents}
