"""Starting a game against the computer with no questions asked."""

import hashlib
import random

from accounts.models import Player
from buttonmen import Rules
from games.lobby.actions import Place, create_game
from games.models import Button, Game
from games.models.limits import RANDOM, Pick

PLAIN_SET = "Soldiers"  # no die in it has a skill


def play_computer(player: Player, level: Player.Level, token: str) -> Game:
    """A duel with no clock. A repeat with the same token gives the game already made."""
    own, theirs = _plain_buttons()
    places = [Place(player, own), Place(Player.objects.computer(level), theirs)]
    key = hashlib.sha256(repr((level.value, token)).encode()).hexdigest()
    return create_game(player, places, Rules(), key)


def _plain_buttons() -> list[Pick]:
    plain: list[Pick] = list(Button.objects.playable().filter(set__name=PLAIN_SET))
    return random.sample(plain, 2) if len(plain) >= 2 else [RANDOM, RANDOM]
