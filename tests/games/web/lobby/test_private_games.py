"""A private game is unrated, and leaves no public trace."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from buttonmen import Rules
from games.models import Game
from games.setup.actions import SeatRequest, create_game, take_seat
from games.setup.actions.creating import Rematch
from stats.models import Rating
from tests.api.responder.client import Caller as Responder
from tests.support.api_client import ApiClient
from tests.support.games import button, duel, fresh, play, text, without_volatile_parts
from tests.support.made_up_results import counted


@pytest.mark.parametrize(("is_private", "rated"), [("on", False), ("", True)])
def test_a_private_game_is_unrated_whatever_the_host_wished(
    host, signed_in, bob, is_private, rated
):
    game = host(opponent="Bob", is_private=is_private, stakes="rated")
    assert ApiClient(bob).get(f"/games/{game.pk}")["rated"] == rated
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


def rematch_of(game, is_private):
    host, invitee = (seat.player for seat in game.all_seats)
    places = [SeatRequest(host, button("Avis")), SeatRequest(invitee, button("Hammer"))]
    again = Rematch(game, Game.Rematch.NEW)
    rules, key = Rules(wins_needed=(1, 1)), f"after {game.pk}"
    return create_game(host, places, rules, key, is_private=is_private, rematch=again)


def test_an_outsider_receives_the_same_before_and_after_one(post, ann, bob, cy, signed_in):
    public = play(duel(ann, bob, wins=1))
    browser, caller, responder = signed_in(cy), ApiClient(cy), Responder("Cy")
    pages = ["/", "/games/open/", public.get_absolute_url(), button("Avis").get_absolute_url()]
    pages += ["/stats/", "/stats/players/Ann/", "/stats/games/"]
    calls = ["/players/Ann", "/open-games", f"/games/{public.pk}", "/stats/players"]
    calls += [f"/stats/buttons/{button('Avis').pk}"]
    search = {"sortColumn": "lastMove", "sortDirection": "DESC", "numberOfResults": 9, "page": 1}

    def received():
        counted()
        shown = [without_volatile_parts(text(browser.get(page))) for page in pages]
        return [
            *(re.sub(r'name="token" value="[^"]+"', "", page) for page in shown),
            *map(caller.get, calls),
            responder.ok("loadProfileInfo", playerName="Ann"),
            responder.ok("searchGameHistory", playerNameA="Ann", **search),
            responder.load(public.pk),
        ]

    before = received()
    play(take_seat(rematch_of(public, is_private=True).pk, bob))
    for was, now in zip(before, received(), strict=True):
        assert was == now


def test_a_public_rematch_does_not_tell_of_a_private_game(host, client, bob, cy):
    private = play(take_seat(host(opponent="Bob", is_private="on").pk, bob, button("Hammer")))
    again = rematch_of(private, is_private=False)
    assert "rematch" not in text(client.get(again.get_absolute_url())).lower()
    told = [Responder(name).load(again.pk)["previousGameId"] for name in ("Bob", "Cy")]
    assert told == [private.pk, None]
