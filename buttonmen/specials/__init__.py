"""Button specials by key: rules that belong to a button rather than to a die."""

from collections.abc import Mapping

from buttonmen.position import Button
from buttonmen.specials.base import Special
from buttonmen.specials.fightball import FIGHTBALL
from buttonmen.specials.published import PUBLISHED
from buttonmen.specials.random_recipes import GENERATORS

SPECIALS: Mapping[str, Special] = {each.key: each for each in (*PUBLISHED, FIGHTBALL, *GENERATORS)}

_NONE = Special("", "")


def special_of(button: Button | None) -> Special:
    """Return the button's special, or one that does nothing.

    Raise `ValueError` if it is unknown.
    """
    if button is None or not button.special:
        return _NONE
    try:
        return SPECIALS[button.special]
    except KeyError:
        raise ValueError(f"There is no special called {button.special!r}.") from None
