"""Entries of loadButtonData for seats whose button the catalogue cannot name. None is saved.

Clients load the list of buttons once, and then look up every name that a game gives them.
"""

from buttonmen.catalogue import fold
from games.models import Button, ButtonCopy, ButtonSet

SET = "Stand-ins"


def _unsaved(pk: int, name: str, set_name: str = SET, **fields: str) -> Button:
    button_set = ButtonSet(pk=0, name=set_name)
    return Button(pk=pk, name=name, set=button_set, in_random_draws=False, **fields)


RANDOM = _unsaved(-1, "__random", description="It is drawn when the game starts.")
SECRET = _unsaved(-2, "A secret button", description="It is shown when the game starts.")
UNCHOSEN = _unsaved(-3, "An unchosen button", description="Its player has yet to pick one.")
WORKSHOP = _unsaved(
    -4,
    "CustomBM",
    "CustomBM",
    description="A custom recipe is made on the site, at /workshop/, and played from there.",
)
ALL = (RANDOM, SECRET, UNCHOSEN, WORKSHOP)


def named(name: str) -> Button | None:
    return next((each for each in ALL if fold(each.name) == fold(name)), None)


def for_copy(copy: ButtonCopy) -> Button:
    """Return a button as a game has it, whatever has become of it in the catalogue."""
    return _unsaved(copy.id, copy.name, copy.set, recipe=copy.recipe, special=copy.special)
