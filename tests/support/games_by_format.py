"""Setting up games of any format through the site's own actions."""

from uuid import uuid4

from buttonmen import Rules
from games.models import Game
from games.setup.actions import SeatRequest, create_game, take_seat
from tests.support.games import button, fresh

PLAIN = ("Avis", "Hammer")


def forming(players, format, buttons_each=1, seed="a seed for tests", move_time=None, **rules):
    """Return a game to which the first player has invited the others, with no seat taken.

    None stands for an open seat.
    """
    places = [SeatRequest(player) for player in players]
    rules = Rules(format=format, **rules)
    game = create_game(players[0], places, rules, uuid4().hex, buttons_each=buttons_each)
    Game.objects.filter(pk=game.pk).update(seed=seed, move_time=move_time)
    return fresh(game)


def seated(players, format, buttons=None, seed="a seed for tests", **rules):
    """Return a started game, with a player and a button (in a Royale, a list) for each seat."""
    if buttons is None:
        buttons = [PLAIN if format == "royale" else PLAIN[n % 2] for n in range(len(players))]
    choices = [button(b) if isinstance(b, str) else list(map(button, b)) for b in buttons]
    game = forming(players, format, len(buttons[0]) if format == "royale" else 1, seed, **rules)
    for player in dict.fromkeys(players):
        own = [choice for each, choice in zip(players, choices, strict=True) if each == player]
        take_seat(game.pk, player, *own)
    return fresh(game)
