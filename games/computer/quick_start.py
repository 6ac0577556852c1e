"""Start a duel against the computer in one click, with simple buttons."""

import hashlib
import random

from accounts.models import Player
from buttonmen import Rules
from games.models import Button, Game
from games.models.button_limits import RANDOM, ButtonPick
from games.setup.actions import SeatRequest, create_game

PLAIN_SET = "Soldiers"  # no die in it has a skill


def create_computer_duel(
    player: Player, level: Player.Level, token: str, button: Button | None = None
) -> Game:
    """Create a duel with no clock. A repeat with the same token returns the same game.

    Both have plain buttons, unless the player brings one. Then the computer's is drawn.
    """
    picks: list[ButtonPick] = [button, RANDOM] if button else _plain_buttons()
    own, theirs = picks
    places = [SeatRequest(player, own), SeatRequest(Player.objects.computer(level), theirs)]
    key = hashlib.sha256(repr((level.value, token)).encode()).hexdigest()
    return create_game(player, places, Rules(), key)


def _plain_buttons() -> list[ButtonPick]:
    """Return two buttons at random from `PLAIN_SET`, or two random draws if it has too few."""
    plain: list[ButtonPick] = list(Button.objects.playable().filter(set__name=PLAIN_SET))
    return random.sample(plain, 2) if len(plain) >= 2 else [RANDOM, RANDOM]
