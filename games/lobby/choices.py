"""Giving a seat the buttons that were chosen for it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from accounts.models import Player
from games.errors import Refused
from games.models import Button, ButtonCopy, Game, Seat
from games.models.buttons import ButtonQuerySet
from games.models.limits import Choice, Limits
from games.models.statements import Blank, Reading


class Played(NamedTuple):
    """Buttons that a rematch carries over. They need no checking, and are no secret."""

    copies: Sequence[ButtonCopy]


def give_buttons(game: Game, seat: Seat, choice: Choice | Played, chooser: Player) -> None:
    if isinstance(choice, Played):
        seat.buttons = choice.copies
    elif isinstance(choice, str):
        check_enough(game.limits.random_pool(), game, "to draw from")
        seat.choose((), in_secret=game.secret_buttons)
    else:
        buttons = choice if isinstance(choice, list) else [choice]
        _check_playable(game, buttons, chooser)
        seat.choose((button.copy() for button in buttons), in_secret=game.secret_buttons)


def check_enough(buttons: ButtonQuerySet, game: Game, purpose: str) -> None:
    if (count := buttons.count()) < game.buttons_each:
        raise Refused(f"There are {'too few' if count else 'no'} {game.limits} {purpose}.")


def _check_playable(game: Game, buttons: Sequence[Button], chooser: Player) -> None:
    limits, wanted = game.limits, game.buttons_each
    if len(buttons) != wanted:
        raise Refused(f"Choose {wanted} button{'s' * (wanted != 1)}, not {len(buttons)}.")
    for (name, _), copies in Counter((each.name, each.recipe) for each in buttons).items():
        if copies > 1:
            raise Refused(f"A collection has no duplicates, and {name} is in yours twice.")
    for button in buttons:
        if not _may_choose(chooser, button, Limits()):
            raise Refused(f"{button} cannot be played.")
        if limits and not _may_choose(chooser, button, limits):
            raise Refused(f"This game is for {limits} only, and {button} is not one of them.")


def _may_choose(chooser: Player, button: Button, limits: Limits) -> bool:
    return bool(_if_allowed(limits).all(pk=button.pk, chooser=chooser.pk))


@lru_cache(maxsize=16)
def _if_allowed(limits: Limits) -> Reading[Button]:
    one = Button.objects.usable_by(Blank("chooser")).filter(pk=Blank("pk")).only("pk").order_by()
    return Reading(lambda: limits.narrow(one))
