"""How accounts that are marked as bots appear in leaderboards, ratings and games."""

import pytest
from django.urls import reverse

from buttonmen import Choose, Resign
from games.models import Game
from games.web.home.game_filters import OpenGameFilter
from tests.support.api_client import ApiClient
from tests.support.games import challenge, duel, move
from tests.support.made_up_results import counted, finished
from tests.support.page_reading import words


def mark(player):
    player.is_bot = True
    player.save()


@pytest.mark.parametrize("route", ["stats:players", "stats:index"])
def test_an_account_leaves_the_leaderboards_when_it_is_marked(client, ann, bob, route):
    finished([ann, bob])
    assert "Bob" in words(client.get(reverse(route)))
    mark(bob)
    page = words(client.get(reverse(route)))
    assert "Ann" in page
    assert "Bob" not in page


def test_a_bot_is_shown_as_one_wherever_it_is_met(client, ann, bob):
    games = [duel(ann, bob), challenge(bob, None, ("Avis", None))]
    paths = ["/", "/games/open/", "/stats/players/Bob/", *(g.get_absolute_url() for g in games)]
    client.force_login(ann)
    assert not [path for path in paths if ">Bot<" in client.get(path).text]
    mark(bob)
    assert [path for path in paths if ">Bot<" in client.get(path).text] == paths


def test_a_mark_made_in_mid_game_leaves_the_game_rated(client, ann, bob):
    game = duel(ann, bob)
    for seat in 0, 1:
        move(game, seat, Choose({"X": 4}))
    mark(bob)
    assert "Unrated" not in client.get(game.get_absolute_url()).text
    assert ApiClient(ann).get(f"/games/{game.pk}")["rated"]
    move(game, 1, Resign())
    counted()
    assert bob.ratings.get().rating < 1500 < ann.ratings.get().rating


def test_its_open_games_are_listed_as_just_for_fun(ann, bob):
    mark(bob)
    rated, for_fun = (challenge(host, None, ("Avis", None)) for host in (ann, bob))
    for answer, game in ("yes", rated), ("no", for_fun):
        assert list(OpenGameFilter({"rated": answer}, Game.objects.open(), ann).qs) == [game]
