"""The game formats by name, and the check that a game's rules suit its format."""

from collections.abc import Mapping

from buttonmen.english import number_ranges
from buttonmen.formats.base import Format
from buttonmen.formats.chaos import Chaos
from buttonmen.formats.duel import Duel
from buttonmen.formats.fifth_wheel import FifthWheel
from buttonmen.formats.royale import Royale
from buttonmen.formats.tag_team import TagTeam
from buttonmen.position import Rules

FORMATS: Mapping[str, Format] = {
    each.name: each for each in (Duel(), TagTeam(), FifthWheel(), Royale(), Chaos())
}


def format_of(rules: Rules) -> Format:
    """Return the format that the rules name, or raise `ValueError`."""
    try:
        return FORMATS[rules.format]
    except KeyError:
        raise ValueError(f"There is no format called {rules.format!r}.") from None


def check_rules(rules: Rules, seats: int, buttons: int = 1) -> None:
    """Raise `ValueError` unless the rules allow so many seats, with so many buttons each."""
    form = format_of(rules)
    if seats not in form.seatings:
        raise ValueError(
            f"{form.title} is for {number_ranges(form.seatings)} players, not {seats}."
        )
    if buttons not in form.collections:
        wanted = (
            "one button"
            if len(form.collections) == 1
            else f"{number_ranges(form.collections)} buttons"
        )
        raise ValueError(f"In {form.title} each player brings {wanted}, not {buttons}.")
    form.check(rules, buttons)
