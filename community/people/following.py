"""Following a player, and challenging one on the usual terms."""

from datetime import timedelta
from hashlib import sha256

from django.db import transaction

from accounts.models import Follow, Player
from accounts.safety.block_actions import has_blocked
from buttonmen import Rules
from community.people import queries
from community.people.actions import lock_active
from games.errors import Refused
from games.models import Button, Game
from games.models.button_limits import RANDOM
from games.setup.actions import SeatRequest, create_game

MAX_FOLLOWED_PLAYERS = 500
QUICK_RULES = Rules(wins_needed=(3, 3))
QUICK_MOVE_TIME = timedelta(days=3)


@transaction.atomic
def follow(player: Player, other: Player) -> None:
    """Make `player` follow `other`, or raise `Refused`.

    Somebody whom `other` has blocked is not refused, which would tell them. They gain nothing.
    """
    if other == player:
        raise Refused("You cannot follow yourself.")
    if other.is_computer:
        raise Refused("The computer cannot be followed. It is always here.")
    if other.is_guest or not other.is_active:
        raise Refused(f"{other} has no open account.")
    lock_active(player)
    if has_blocked(player, other):
        raise Refused(f"You have blocked {other}. Unblock them first.")
    if player.follows.exclude(followed=other).count() >= MAX_FOLLOWED_PLAYERS:
        raise Refused(
            f"You follow {MAX_FOLLOWED_PLAYERS} players, which is the limit. Unfollow one first."
        )
    Follow.objects.get_or_create(player=player, followed=other)


def unfollow(player: Player, other: Player) -> None:
    player.follows.filter(followed=other).delete()


def own_button(player: Player) -> Button | None:
    """Return the player's favourite button if it can be played, for a challenge in one tap."""
    favourite = queries.person(player, player).favourite_button
    return favourite if favourite and favourite.is_playable else None


def challenge(host: Player, opponent: Player, token: str) -> Game:
    """Challenge to a duel, with the host's favourite button or a random one.

    A repeat with the same token returns the same game.
    """
    if opponent == host:
        raise Refused("You cannot challenge yourself.")
    places = [SeatRequest(host, own_button(host) or RANDOM), SeatRequest(opponent)]
    key = sha256(repr(("one tap", token, opponent.pk)).encode()).hexdigest()
    return create_game(host, places, QUICK_RULES, key, move_time=QUICK_MOVE_TIME)
