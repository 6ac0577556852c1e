"""Following players, taking challenges only from them, and the directory."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Follow, Player
from accounts.safety.block_actions import block
from accounts.suspension_and_deletion import suspend
from community.people import following, list_views
from community.people.actions import save_profile
from community.people.following import follow
from games.errors import Refused
from games.models import Game
from games.setup.actions import rematch
from tests.support.api_client import ApiClient, duel_with
from tests.support.games import button, challenge, duel, fresh, play
from tests.support.games_by_format import forming
from tests.support.page_reading import links, words
from tests.support.players import make_guest, store_player
from tests.support.tournaments import organise

FOLLOWING = "/players/following/"


def listed(page):
    return [each.player.username for each in page.context["people"]]


def here(page):
    return [each.player.username for each in page.context["people"] if each.is_here]


def test_a_second_tap_neither_repeats_nor_undoes(ann, bob, signed_in):
    client, path = signed_in(ann), f"/players/{bob.pk}/follow/"
    for _ in range(2):
        page = client.post(path, {"next": "/stats/players/Bob/"}, follow=True)
    assert (Follow.objects.count(), "Unfollow Bob" in words(page)) == (1, True)
    for _ in range(2):
        assert client.post(path, {"stop": "", "next": "//elsewhere.test"}).url == FOLLOWING
    assert not Follow.objects.exists()


def test_who_cannot_be_followed(ann, bob, cy, monkeypatch):
    for other in (ann, make_guest(), Player.objects.computer("easy")):
        with pytest.raises(Refused):
            follow(ann, other)
    monkeypatch.setattr(following, "MAX_FOLLOWED_PLAYERS", 1)
    follow(ann, bob)
    follow(ann, bob)
    with pytest.raises(Refused, match="which is the limit"):
        follow(ann, cy)


def test_those_who_are_here_come_first_with_their_public_games(ann, bob, cy, signed_in):
    follow(ann, bob)
    follow(ann, cy)
    public, private = duel(bob, cy), duel(bob, cy)
    Game.objects.filter(pk=private.pk).update(is_private=True)
    Player.objects.filter(pk=cy.pk).update(last_active_at=timezone.now())
    Player.objects.filter(pk=bob.pk).update(last_active_at=timezone.now() - timedelta(hours=1))
    page = signed_in(ann).get(FOLLOWING)
    assert (listed(page), here(page), page.context["games"]) == (["Cy", "Bob"], ["Cy"], [public])


def test_a_block_unfollows_and_the_blocked_learn_nothing_from_their_list(ann, bob, cy, signed_in):
    follow(ann, bob)
    follow(bob, ann)
    duel(ann, cy)
    block(ann, bob)
    assert (ann.follows.count(), bob.follows.count()) == (0, 1)
    with pytest.raises(Refused, match="You have blocked Bob"):
        follow(ann, bob)
    follow(bob, ann)
    Player.objects.update(last_active_at=timezone.now())
    page = signed_in(bob).get(FOLLOWING)
    assert (listed(page), here(page), page.context["games"]) == (["Ann"], [], [])
    assert "Challenge Ann" not in words(page), "as if she took none"
    assert listed(signed_in(bob).get("/players/")) == ["Ann", "Bob", "Cy"]
    assert listed(signed_in(ann).get("/players/")) == ["Ann", "Cy"]


@pytest.mark.parametrize("path", [FOLLOWING, "/games/open/"])
def test_challenge_is_offered_only_where_it_would_be_taken(ann, bob, cy, signed_in, path):
    Player.objects.update(last_active_at=timezone.now(), challenges_only_from_followed=True)
    for player, other in [(ann, bob), (ann, cy), (cy, ann)]:
        follow(player, other)
    page = words(signed_in(ann).get(path))
    assert ("Bob" in page, "Challenge Bob" in page, "Challenge Cy" in page) == (True, False, True)


def test_one_tap_challenges_once_with_the_favourite_or_a_random_button(ann, bob, cy, signed_in):
    client = signed_in(ann)
    save_profile(ann, favourite_button=button("Avis"))
    pages = {client.post(f"/players/{bob.pk}/challenge/", {"token": "t"}).url for _ in range(2)}
    game = Game.objects.get()
    own, theirs = game.all_seats
    assert pages == {game.get_absolute_url()}
    assert (own.buttons[0].name, theirs.player, theirs.taken) == ("Avis", bob, False)
    assert (game.move_time, game.rules.wins_needed) == (timedelta(days=3), (3, 3))
    assert following.challenge(bob, cy, "t").all_seats[0].taken
    block(cy, ann)
    refused = client.post(f"/players/{cy.pk}/challenge/", {"token": "t"}, follow=True)
    assert "Cy is not taking challenges" in words(refused)


def test_only_the_followed_can_challenge_or_invite_by_any_way(ann, bob, cy, signed_in):
    over, hosted = play(duel(ann, bob, wins=1)), forming([ann, None, None], "chaos")
    choices = {"challenges": "ask", "challenges_only_from_followed": "on"}
    signed_in(bob).post("/accounts/play/", choices)
    bob.refresh_from_db()
    follow(ann, bob)
    follow(bob, cy)
    ways = [
        lambda: challenge(ann, bob),
        lambda: forming([ann, cy, bob], "chaos"),
        lambda: rematch(fresh(over), ann, swapped=False),
        lambda: organise(ann, [bob]),
    ]
    invite = f"{hosted.get_absolute_url()}invite/", {"seat": 1, "guest": "Bob"}
    for way in ways:
        with pytest.raises(Refused, match="Bob is not taking"):
            way()
    assert "Bob is not taking" in words(signed_in(ann).post(*invite))
    assert "Bob is not taking" in ApiClient(ann).post("/games", duel_with("Bob"), 409)["message"]

    follow(bob, ann)
    for way in ways:
        way()
    assert signed_in(ann).post(*invite).status_code == 302


def test_the_directory_lists_open_accounts_and_searches_their_names(ann, bob, cy, client):
    for name in ("Bobbin", "a_bob"):
        store_player(name)
    make_guest()
    Player.objects.computer("easy")
    suspend(cy)
    Player.objects.update(last_active_at=timezone.now())

    def found(**query):
        return listed(client.get("/players/", query))

    assert sorted(found()) == ["Ann", "Bob", "Bobbin", "a_bob"]
    assert found(q="@BOB") == ["Bob", "Bobbin", "a_bob"]
    assert found(q="bob", sort="newest") == ["a_bob", "Bobbin", "Bob"]
    assert [found(q=each) for each in ("_", "%", "\0", "é")] == [["a_bob"], [], [], []]
    assert here(client.get("/players/")) == [], "as in the lobby, a visitor is not told"


def test_pages_keep_the_search_and_take_a_fixed_number_of_statements(ann, signed_in, monkeypatch):
    client = signed_in(ann)

    def statements(*names):
        for player in map(store_player, names):
            save_profile(player, pronouns="they/them", favourite_button=button("Avis"))
            follow(ann, player)
            duel(ann, player)
        with CaptureQueriesContext(connection) as made:
            client.get("/players/")
            client.get(FOLLOWING)
        return len(made)

    client.get("/players/")  # which records her activity
    assert statements("P1") == statements("P2", "P3")
    monkeypatch.setattr(list_views, "PLAYERS_PER_PAGE", 2)
    more = links(client.get("/players/", {"q": "p"}))["Next"]
    assert listed(client.get(f"/players/{more}")) == ["P3"]
