"""A challenge link, from the host's page to a friend's first game."""

import re

import pytest
from django.test import Client

from accounts.models import Block, Player
from games.models import Game
from games.setup.actions import take_seat, withdraw
from tests.support.games import fresh, text, without_volatile_parts
from tests.support.page_reading import links, words
from tests.support.players import PASSWORD

DOT = {"username": "Dot", "email": "dot@example.com", "password1": PASSWORD}


@pytest.fixture
def game(host):
    return host(by_link="on", is_private="on")


def landing(response):
    return response.request["PATH_INFO"]


def test_the_seat_is_unlisted_and_only_for_whoever_has_the_link(host, send, signed_in, ann, bob):
    game = host(by_link="on")
    assert not Game.objects.open()
    assert game.link in text(signed_in(ann).get(game.get_absolute_url()))
    assert game.link_key not in text(signed_in(bob).get(game.get_absolute_url()))
    for seats in ("", "1"):
        assert "This challenge is for someone else." in send(bob, game, seats=seats)
    for _ in range(2):
        answer = signed_in(bob).post(game.link, {"button": "random"})
        assert answer.url == game.get_absolute_url()
    assert fresh(game).status == "playing"


def test_a_link_is_not_for_a_named_opponent(host, bob):
    assert "Name a player or invite by link, not both." in host(by_link="on", opponent="Bob")


def test_a_friend_signs_up_confirms_in_another_browser_and_plays(
    game, client, real_mail, smtp, prompt_worker
):
    page = client.get(game.link)
    assert "Ann challenges you" in words(page)
    assert "Avis" in words(page)
    assert landing(client.post(links(page)["Sign up to accept"], DOT, follow=True)) == game.link

    phone = Client()
    mail = smtp.messages[-1].get_body(["plain"]).get_content()
    confirm = re.search(r"^https://dice.example(\S+)$", mail, re.MULTILINE)[1]
    page = phone.post(confirm, follow=True)
    assert Player.objects.get(username="Dot").email_confirmed
    assert landing(page) == game.link
    typed = {"login": "Dot", "password": PASSWORD}
    assert landing(phone.post(links(page)["Sign in"], typed, follow=True)) == game.link

    assert "Choose your button first." in text(phone.post(game.link))
    phone.post(game.link, {"button": "random"})
    assert fresh(game).status == "playing"
    assert client.get(game.link).url == game.get_absolute_url()


def test_a_friend_who_wanders_off_is_led_back_once(game, client):
    client.get(game.link)
    assert client.post("/accounts/signup/?next=/rules/", DOT).url == game.link
    client.post("/accounts/logout/")
    assert client.post("/accounts/login/", {"login": "Dot", "password": PASSWORD}).url == "/"


def test_a_link_that_leads_nowhere_says_why(game, host, client, ann):
    client.get(game.link)
    withdraw(game.pk, ann)
    assert "This challenge was withdrawn" in text(client.get(game.link))
    assert client.post("/accounts/signup/", DOT).url == "/"
    cut_off = client.get(game.link[:-4] + "/")
    assert (cut_off.status_code, "No such challenge" in text(cut_off)) == (404, True)


def test_to_a_blocked_player_it_is_a_used_link(game, signed_in, ann, bob, cy):
    Block.objects.create(player=ann, blocked=bob)
    client = signed_in(bob)
    blocked = [client.get(game.link), client.post(game.link, {"button": "random"})]
    take_seat(game.pk, cy, "random", key=game.link_key)
    Block.objects.all().delete()
    used = client.get(game.link)
    assert "This link has been used" in text(used)
    for page in blocked:
        assert (page.status_code, without_volatile_parts(text(page))) == (
            410,
            without_volatile_parts(text(used)),
        )


def test_one_link_fills_every_open_seat(host, send, signed_in, ann, bob, cy):
    game = host("chaos", players=3, is_private="on")
    send(ann, game)
    for player in (bob, cy):
        assert "Ann invites you" in words(signed_in(player).get(game.link))
        signed_in(player).post(game.link, {"button": "random", "seats": "any"})
    assert fresh(game).status == "playing"
