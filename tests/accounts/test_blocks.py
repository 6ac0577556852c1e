"""Blocking and unblocking a player."""

import pytest

from accounts.models import Block
from accounts.safety import block_actions
from accounts.safety.block_actions import block
from accounts.safety.block_queries import blocked_either_way
from games.setup.actions import decline, take_seat, withdraw
from notifications.models import Notice
from tests.support.games import button, challenge, duel, fresh, without_volatile_parts
from tests.support.games_by_format import forming
from tests.support.page_reading import links, words

BLOCKED = "/accounts/blocked/"


def sitters(game):
    return [seat.player for seat in fresh(game).all_seats]


def test_blocking_from_a_profile_and_unblocking_from_the_list(ann, bob, signed_in):
    client, profile = signed_in(ann), "/stats/players/Bob/"
    assert "You have blocked nobody" in words(client.get(BLOCKED))
    assert 'name="block" value="Bob"' in client.get(profile).text

    for _ in range(2):
        page = client.post(BLOCKED, {"block": "Bob", "next": profile}, follow=True)
    assert "You have blocked Bob" in words(page)
    assert "Challenge" not in links(page)
    assert list(blocked_either_way(bob)) == [ann]
    assert links(client.get(BLOCKED))["Bob"] == profile

    client.post(BLOCKED, {"unblock": "Bob"})
    assert not blocked_either_way(bob)


def test_the_blocked_player_sees_nothing_of_it_and_cannot_lift_it(ann, bob, signed_in):
    client = signed_in(bob)

    def seen():
        pages = ["/stats/players/Ann/", "/stats/players/Ann/report/", BLOCKED]
        data = client.post("/accounts/data/").json()
        del data["made_at"], data["account"]["last_active_at"]
        return [without_volatile_parts(client.get(page).text) for page in pages], data

    before = seen()
    block(ann, bob)
    assert seen() == before
    client.post(BLOCKED, {"unblock": "Ann"})
    assert block_actions.has_blocked(ann, bob)


@pytest.mark.parametrize(
    ("name", "refusal"),
    [("Ann", "yourself"), ("Nobody", "Nobody here"), ("\0", "Nobody here"), ("Cy", "the limit")],
)
def test_refusals(ann, bob, cy, signed_in, monkeypatch, name, refusal):
    monkeypatch.setattr(block_actions, "MAX_BLOCKED_PLAYERS", 1)
    block(ann, bob)
    page = signed_in(ann).post(BLOCKED, {"block": name, "next": "//example.org/"}, follow=True)
    assert page.redirect_chain == [(BLOCKED, 302)]
    assert refusal in words(page)
    assert Block.objects.count() == 1


def test_waiting_challenges_end_just_as_they_would_by_hand(ann, bob, cy):
    def outcome(game):
        told = Notice.objects.filter(game=game).order_by("pk").values_list("player", "headline")
        return fresh(game).status, fresh(game).ending, list(told)

    by_hand = [decline(challenge(bob, ann).pk, ann), withdraw(challenge(ann, bob).pk, ann)]
    waiting = [challenge(bob, ann), challenge(ann, bob)]
    untouched = [duel(ann, bob), challenge(ann, cy), challenge(bob, cy)]

    block(ann, bob)

    assert list(map(outcome, waiting)) == list(map(outcome, by_hand))
    assert [fresh(game).status for game in untouched] == ["playing", "forming", "forming"]


def test_a_larger_game_goes_on_without_one_of_them_where_it_can(ann, bob, cy):
    anothers, invited = forming([cy, ann, bob], "chaos"), forming([ann, bob, cy], "chaos")
    joined = take_seat(forming([ann, bob, cy], "chaos").pk, bob, button("Avis"))

    block(ann, bob)

    assert sitters(anothers) == [cy, None, bob]
    assert sitters(invited) == [ann, None, cy]
    assert fresh(joined).ending == "withdrawn"
