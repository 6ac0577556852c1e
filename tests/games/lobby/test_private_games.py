"""A private game is unrated."""

from importlib import import_module

import pytest
from django.apps import apps

from games.lobby.actions import take_seat
from games.models import Game
from stats.models import Rating
from tests.support.calling import Caller
from tests.support.games import button, duel, fresh, play, text
from tests.support.results import counted


@pytest.mark.parametrize(("is_private", "rated"), [("on", False), ("", True)])
def test_a_private_game_is_unrated_whatever_the_host_wished(
    host, signed_in, bob, is_private, rated
):
    game = host(opponent="Bob", is_private=is_private, stakes="rated")
    assert Caller(bob).get(f"/games/{game.pk}")["rated"] == rated
    assert ("Unrated" not in text(signed_in(bob).get(game.get_absolute_url()))) == rated
    game = play(take_seat(game.pk, bob, button("Hammer")))
    counted()
    assert (fresh(game).rated, Rating.objects.exists()) == (rated, rated)


def test_the_upgrade_unrates_private_games_in_play_and_finished(ann, bob):
    games = [duel(ann, bob), play(duel(ann, bob, wins=1)), duel(ann, bob)]
    Game.objects.exclude(pk=games[2].pk).update(is_private=True)
    migration = import_module("games.migrations.0006_private_games_unrated")
    migration.unrate_private_games(apps, None)
    assert [fresh(game).is_rated for game in games] == [False, False, True]
