"""Check the buttons that were chosen for a seat, and give them to it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from accounts.models import Player
from games.errors import Refused
from games.models import Button, ButtonCopy, Game, Seat
from games.models.button_limits import ButtonChoice, ButtonLimits
from games.models.buttons import ButtonQuerySet
from infra.prepared import Param, PreparedQuery


class CarriedButtons(NamedTuple):
    """Buttons that a rematch carries over. They need no checking, and are not secret."""

    copies: Sequence[ButtonCopy]


def give_buttons(
    game: Game, seat: Seat, choice: ButtonChoice | CarriedButtons, chooser: Player
) -> None:
    """Give the seat the chosen buttons or a random draw, or raise `Refused`."""
    if isinstance(choice, CarriedButtons):
        seat.buttons = choice.copies
    elif isinstance(choice, str):
        check_enough_buttons(game.limits.random_pool(), game, "to draw from")
        seat.choose((), in_secret=game.secret_buttons)
    else:
        buttons = choice if isinstance(choice, list) else [choice]
        _check_playable(game, buttons, chooser)
        seat.choose((button.copy() for button in buttons), in_secret=game.secret_buttons)


def check_enough_buttons(buttons: ButtonQuerySet, game: Game, purpose: str) -> None:
    """Raise `Refused` if there are too few of these buttons for one seat."""
    if (count := buttons.count()) < game.buttons_each:
        raise Refused(f"There are {'too few' if count else 'no'} {game.limits} {purpose}.")


def _check_playable(game: Game, buttons: Sequence[Button], chooser: Player) -> None:
    """Raise `Refused` unless the buttons are the right number, distinct and allowed here."""
    limits, wanted = game.limits, game.buttons_each
    if len(buttons) != wanted:
        raise Refused(f"Choose {wanted} button{'s' * (wanted != 1)}, not {len(buttons)}.")
    for (name, _), copies in Counter((each.name, each.recipe) for each in buttons).items():
        if copies > 1:
            raise Refused(f"A collection has no duplicates, and {name} is in yours twice.")
    for button in buttons:
        if not _may_choose(chooser, button, ButtonLimits()):
            raise Refused(f"{button} cannot be played.")
        if limits and not _may_choose(chooser, button, limits):
            raise Refused(f"This game is for {limits} only, and {button} is not one of them.")


def _may_choose(chooser: Player, button: Button, limits: ButtonLimits) -> bool:
    return bool(_allowed_button_query(limits).all(pk=button.pk, chooser=chooser.pk))


@lru_cache(maxsize=16)
def _allowed_button_query(limits: ButtonLimits) -> PreparedQuery[Button]:
    one = Button.objects.usable_by(Param("chooser")).filter(pk=Param("pk")).only("pk").order_by()
    return PreparedQuery(lambda: limits.narrow(one))
