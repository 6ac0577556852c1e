"""The ways to seat a game."""

from collections.abc import Mapping

from buttonmen.formats.duel import Duel
from buttonmen.formats.format import Format
from buttonmen.position import Rules

FORMATS: Mapping[str, Format] = {each.name: each for each in (Duel(),)}


def format_of(rules: Rules) -> Format:
    try:
        return FORMATS[rules.format]
    except KeyError:
        raise ValueError(f"There is no format called {rules.format!r}.") from None
