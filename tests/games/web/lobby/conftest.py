"""Fixtures shared by the tests of creating and joining games."""

from uuid import uuid4

import pytest

from games.models import Game
from tests.support.games import button, fresh, text


@pytest.fixture
def send(signed_in):
    def post(player, game, how="join", **fields):
        if how == "join":
            fields = dict.fromkeys(["button", "button_2", "button_3"], "random") | fields
        return text(signed_in(player).post(f"/games/{game.pk}/{how}/", fields, follow=True))

    return post


@pytest.fixture
def host(ann, signed_in):
    """Ann fills in the new-game form. It gives the game, or the page that refuses it."""
    client = signed_in(ann)
    usual = {"button": button("Avis").pk, "wins_needed": 1, "rounds": 1, "seat_1": "Ann"}

    def post(format="duel", **fields):
        answer = client.post(f"/games/new/?format={format}", usual | {"token": uuid4()} | fields)
        return fresh(Game.objects.latest("pk")) if answer.status_code == 302 else text(answer)

    return post
