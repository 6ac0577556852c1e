"""Moving on to the next game in which it is the player's turn, and skipping one."""

from datetime import timedelta

import pytest

from accounts.models import Player
from buttonmen import Attack, Choose
from tests.support.games import duel, form, lay_out, move, text


@pytest.fixture
def games(ann, bob):
    """In order of urgency."""
    clocks = [None, timedelta(days=3), timedelta(days=1)]
    return [duel(bob, ann, move_time=clock) for clock in clocks][::-1]


def test_next_goes_by_urgency_and_a_skipped_game_waits_for_the_rest(games, ann, signed_in):
    client = signed_in(ann)
    first, second, third = (game.get_absolute_url() for game in games)
    assert client.get("/games/next/").url == first
    assert client.post(f"{first}skip/").url == second

    move(games[1], 1, Choose({"X": 4}))
    assert client.get("/games/next/").url == third
    assert "all but the games that you skipped" in text(client.post(f"{third}skip/", follow=True))
    assert client.get("/games/next/").url == first


def test_next_comes_round_to_a_skipped_game(games, ann, signed_in):
    client, first = signed_in(ann), games[0].get_absolute_url()
    client.post(f"{first}skip/")
    for game in games[1:]:
        move(game, 1, Choose({"X": 4}))
    assert client.get("/games/next/").url == first


def test_with_no_turn_left_next_leads_home(ann, signed_in):
    assert "taken all your turns" in text(signed_in(ann).get("/games/next/", follow=True))


def test_a_table_offers_skip_on_a_turn_and_next_after_it(games, ann, signed_in):
    client, url = signed_in(ann), games[0].get_absolute_url()
    assert "Skip for now" in text(client.get(url))
    move(games[0], 1, Choose({"X": 4}))
    assert "Next game (2)" in text(client.get(url))


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_move_can_lead_on_and_say_how_it_went(games, ann, bob, signed_in, headers):
    Player.objects.filter(pk=ann.pk).update(goes_to_next_game=True)
    client, game = signed_in(ann), lay_out(ann, bob, "M(8):8", "(4):1 (6):2")
    reply = client.post(game.get_absolute_url(), form(game, 0, Attack((0,), (0,))), headers=headers)
    onward = reply.headers["HX-Redirect" if headers else "Location"]
    assert onward == games[0].get_absolute_url()
    assert "Last game, with Bob: The Maximum d8 rerolled to 8 again." in text(client.get(onward))


def test_the_last_waiting_game_is_not_left(ann, bob, signed_in):
    Player.objects.filter(pk=ann.pk).update(goes_to_next_game=True)
    game = duel(ann, bob)
    reply = signed_in(ann).post(game.get_absolute_url(), form(game, 0, Choose({"X": 4})))
    assert reply.url == game.get_absolute_url()
    assert "You have taken all your turns" in text(signed_in(ann).get(reply.url))
