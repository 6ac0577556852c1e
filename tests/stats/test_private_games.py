"""A private game leaves no trace in what anybody else can read."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.test import Client

from api.v1.tokens.actions import make_token
from buttonmen import Rules
from games.catalogue.workshop import create_button
from games.models import Game
from games.setup.actions import SeatRequest, create_game, take_seat
from stats.counting.rebuild import rebuild_totals
from tests.support.csv_downloads import columns
from tests.support.games import button, play, text, without_volatile_parts
from tests.support.made_up_results import counted, finished, tables
from tests.support.page_reading import words

PAGES = [
    "",
    "buttons/",
    "buttons.csv",
    "buttons/avis/",
    "match-ups/?button=Avis&against=Hammer",
    "sets-and-skills/",
    "sets/soldiers/",
    "dice/",
    "players/",
    "players/Ann/?versus=Bob",
    "players/Ann/?versus=Bob&csv=head-to-head",
    "players/Bob/?csv=duel-rating",
    "games/",
    "games/?player=Ann&opponent=Bob&csv=games",
    "games/?button=Avis",
    "games/?button=Hidden",
]
ENDPOINTS = ["players/Ann", "stats/buttons", "stats/players"]


def private_duel(host, invitee, own):
    places = [SeatRequest(host, own), SeatRequest(invitee, button("Hammer"))]
    game = create_game(host, places, Rules(wins_needed=(1, 1)), uuid4().hex, is_private=True)
    game = play(take_seat(game.pk, invitee))
    # As if it had begun when private games were rated, and long before any other game.
    Game.objects.filter(pk=game.pk).update(rated=True, changed_at=datetime(2020, 1, 1, tzinfo=UTC))
    counted()
    return game


def test_outsiders_read_the_same_before_and_after(client, signed_in, ann, bob, cy):
    first = finished([ann, bob], rolls={4: [1, 2, 3, 4]})
    outsiders = client, signed_in(cy)
    program = Client(headers={"Authorization": f"Bearer {make_token(cy, 'Mine', 'read')}"})
    paths = [f"/stats/{page}" for page in [*PAGES, f"games/?before={first.pk + 1}"]]

    def readable():
        replies = [each.get(path) for each in outsiders for path in paths]
        replies += [program.get(f"/api/v1/{endpoint}") for endpoint in ENDPOINTS]
        assert {reply.status_code for reply in replies} == {200}
        return [without_volatile_parts(text(reply)) for reply in replies], tables()

    before = readable()
    assert private_duel(ann, bob, button("Avis")).pk == first.pk + 1
    private_duel(ann, bob, create_button(ann, "Hidden", "(4) (20)"))
    assert readable() == before
    rebuild_totals()
    assert tables() == before[1]


@pytest.mark.parametrize("query", ["", "player=Ann", "player=Bob&opponent=Ann", "button=Avis"])
def test_its_players_find_it(signed_in, ann, bob, query):
    game = private_duel(ann, bob, button("Avis"))
    found = columns(signed_in(bob), f"/stats/games/?{query}&csv=games", "game", "rated")
    assert found == [(str(game.pk), "No")]


def test_a_profile_lists_it_for_its_players_only(client, signed_in, ann, bob):
    link = f'href="{private_duel(ann, bob, button("Avis")).get_absolute_url()}"'
    own = signed_in(ann).get("/stats/players/Ann/")
    assert link in own.text
    assert "2020 Private Ann Avis" in words(own)
    assert "Ann has yet to finish a game" in words(client.get("/stats/players/Ann/"))
