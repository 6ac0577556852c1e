"""Unsaved buttons that stand for a random, secret, unchosen, custom or retired button.

Clients load the list of buttons once, and then look up every name that a game gives them. So
loadButtonData must list these too.
"""

from buttonmen.catalogue import fold
from games.models import Button, ButtonCopy, ButtonSet

SET_NAME = "Stand-ins"


def _unsaved_button(pk: int, name: str, set_name: str = SET_NAME, **fields: str) -> Button:
    button_set = ButtonSet(pk=0, name=set_name)
    return Button(pk=pk, name=name, set=button_set, in_random_draws=False, **fields)


RANDOM = _unsaved_button(-1, "__random", description="It is drawn when the game starts.")
SECRET = _unsaved_button(-2, "A secret button", description="It is shown when the game starts.")
UNCHOSEN = _unsaved_button(-3, "An unchosen button", description="Its player has yet to pick one.")
WORKSHOP = _unsaved_button(
    -4,
    "CustomBM",
    "CustomBM",
    description="A custom recipe is made on the site, at /workshop/, and played from there.",
)
ALL = (RANDOM, SECRET, UNCHOSEN, WORKSHOP)


def find_by_name(name: str) -> Button | None:
    return next((each for each in ALL if fold(each.name) == fold(name)), None)


def for_copy(copy: ButtonCopy) -> Button:
    """Return an unsaved button made from a game's copy, whatever the catalogue now holds."""
    return _unsaved_button(copy.id, copy.name, copy.set, recipe=copy.recipe, special=copy.special)
