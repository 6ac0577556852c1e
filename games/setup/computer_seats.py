"""A computer sits down at once, in any number of seats, and brings its own buttons."""

import random

from accounts.models import Player
from games.errors import Refused
from games.models import Button, Game, Seat
from games.models.button_limits import RANDOM, ButtonChoice
from games.setup.button_choices import check_enough_buttons, give_buttons

MAX_COMPUTER_GAMES = 20


def seat_computer(game: Game, seat: Seat, computer: Player) -> None:
    """A button that the host has chosen for the seat stays."""
    seat.player, seat.taken, seat.awaited_since = computer, True, None
    if not seat.button_name:
        give_buttons(game, seat, _choose_buttons(game), computer)


def _choose_buttons(game: Game) -> ButtonChoice:
    """A random draw, unless the limits admit too few of the buttons that are in draws."""
    if game.limits.random_pool().count() >= game.buttons_each:
        return RANDOM
    admitted = game.limits.narrow(Button.objects.playable()).select_related("set")
    check_enough_buttons(admitted, game, "for the computer to choose from")
    return random.sample(list(admitted), game.buttons_each)


def check_computer_game_limit(game: Game) -> None:
    others = Game.objects.filter(
        host=game.host_id,
        status__in=Game.UNDER_WAY,
        seats__player__level__in=Player.Level.values,
    )
    if others.exclude(pk=game.pk).distinct().count() >= MAX_COMPUTER_GAMES:
        raise Refused(
            f"You have {MAX_COMPUTER_GAMES} games going with the computer, which is the limit. "
            "Finish or resign one first."
        )
