"""What a page is told when it acts after its session has ended."""

from urllib.parse import parse_qs, urlsplit

import pytest

from games.models import Game
from tests.support.games import duel, text

HTMX = {"HX-Request": "true"}


@pytest.fixture
def address(ann, bob):
    game = duel(ann, bob)
    Game.objects.filter(pk=game.pk).update(is_private=True, rated=False)
    return game.get_absolute_url()


def test_a_script_is_told_only_when_nobody_is_signed_in(address, ann, cy, client, signed_in):
    for path in (address, f"{address}chat/", "/games/new/preview/"):
        assert client.get(path, headers=HTMX)["Signed-Out"] == "true"
        for player in (ann, cy):
            assert "Signed-Out" not in signed_in(player).get(path, headers=HTMX)


@pytest.mark.parametrize("action", ["", "chat/", "skip/", "no-hints/"])
def test_a_form_leads_to_signing_in_and_back_to_its_page(address, action, client):
    page = f"http://testserver{address}"
    reply = client.post(address + action, headers={"Referer": page}, follow=True)
    [(location, _)] = reply.redirect_chain
    assert urlsplit(location).path == "/accounts/login/"
    assert parse_qs(urlsplit(location).query) == {"next": [page]}
    assert "You were signed out, so that was not sent." in text(reply)


def test_nobody_is_led_back_to_another_site(address, client):
    reply = client.post(f"{address}skip/", headers={"Referer": "http://example.com/"})
    assert "example.com" not in reply["Location"]
