"""The count of waiting games that every page shows."""

import json
import re

import pytest

from buttonmen import Choose
from notifications.inbox.waiting_count import games_waiting, icon_url
from tests.support.games import challenge, duel, form
from tests.support.games_by_format import forming

LIVE = {"HX-Request": "true", "HX-Target": "live"}


def told(response):
    return json.loads(response["HX-Trigger-After-Settle"])["games-waiting"]["count"]


def test_turns_and_challenges_count_and_each_game_once(ann, bob, cy, django_assert_num_queries):
    duel(ann, bob)
    challenge(ann, bob)
    challenge(bob, cy)
    forming([ann, bob, cy, bob], "tag-team")
    with django_assert_num_queries(1):
        assert games_waiting(bob) == 3


def test_a_page_has_the_count_in_its_masthead_title_and_icon(ann, bob, signed_in):
    client = signed_in(bob)
    assert "<title>Win rates" in client.get("/stats/").text
    challenge(ann, bob)
    duel(ann, bob)
    page = client.get("/stats/").text
    assert "<title>(2) Win rates" in page
    assert 'class="count">2<' in page
    assert ">2</text>" in client.get(re.search(r'rel="icon" href="(.*?)"', page)[1]).text


@pytest.mark.parametrize(("count", "shown"), [(9, "9"), (10, "9+"), (250, "9+")])
def test_the_icon_counts_to_nine(client, count, shown):
    icon = client.get(icon_url(count))
    assert icon["Content-Type"] == "image/svg+xml"
    assert f">{shown}</text>" in icon.text


def test_a_redraw_and_a_move_bring_the_new_count(ann, bob, signed_in):
    client, game = signed_in(bob), duel(ann, bob)
    assert told(client.get("/", headers=LIVE)) == 1
    choice = form(game, 1, Choose({"X": 8}))
    assert told(client.post(game.get_absolute_url(), choice, headers=LIVE)) == 0
