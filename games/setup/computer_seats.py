"""Seat the computer in a game, choose its buttons, and limit a host's games with it."""

import random

from accounts.models import Player
from games.errors import Refused
from games.models import Button, Game, Seat
from games.models.button_limits import RANDOM, ButtonChoice
from games.setup.button_choices import check_enough_buttons, give_buttons

MAX_COMPUTER_GAMES = 20


def seat_computer(game: Game, seat: Seat, computer: Player) -> None:
    """Give the seat to a computer. It chooses a button unless the host has chosen one."""
    seat.player, seat.taken, seat.awaited_since = computer, True, None
    if not seat.button_name:
        give_buttons(game, seat, _choose_buttons(game), computer)


def _choose_buttons(game: Game) -> ButtonChoice:
    """Return a random draw, or a pick from all allowed buttons if too few are in draws."""
    if game.limits.random_pool().count() >= game.buttons_each:
        return RANDOM
    admitted = game.limits.narrow(Button.objects.playable()).select_related("set")
    check_enough_buttons(admitted, game, "for the computer to choose from")
    return random.sample(list(admitted), game.buttons_each)


def check_computer_game_limit(game: Game) -> None:
    """Raise `Refused` if the host has too many games under way with the computer."""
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
