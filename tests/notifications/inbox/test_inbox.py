"""The inbox page, and the states of its notices."""

import re

from buttonmen import Choose, Resign
from notifications.inbox.views import PAGE_SIZE
from notifications.models import Notice
from tests.support.games import challenge, duel, move
from tests.support.page_reading import count_queries, words


def states(client, query=""):
    """Return the state of each line in the inbox, newest first."""
    return re.findall(r'<li class="(\w*)">', client.get("/inbox/" + query).text)


def test_a_notice_is_unread_until_its_game_is_opened_and_done_once_answered(ann, bob, signed_in):
    client = signed_in(bob)
    game = duel(ann, bob)
    bob.notices.exclude(kind__in=["challenge", "turn"]).delete()
    assert states(client) == ["unread", "done"]
    client.get(game.get_absolute_url())
    assert states(client) == ["", "done"]
    move(game, 1, Choose({"X": 8}))
    assert states(client) == ["done", "done"]


def test_a_result_is_unread_though_the_game_was_seen_before(ann, bob, signed_in):
    client, game = signed_in(bob), duel(ann, bob)
    client.get(game.get_absolute_url())
    move(game, 0, Resign())
    assert states(client)[0] == "unread"
    client.get(game.get_absolute_url())
    assert "unread" not in states(client)


def test_a_warning_shows_once_it_is_due_and_is_news_about_a_turn_already_seen(ann, bob, signed_in):
    client, game = signed_in(bob), duel(ann, bob)
    client.get(game.get_absolute_url())
    Notice.objects.create(
        player=bob, game=game, kind="deadline", version=game.version, is_early=True
    )
    assert "unread" not in states(client)
    Notice.objects.update(is_early=False)
    assert states(client)[0] == "unread"


def test_following_a_notice_marks_it_read_and_only_its_player_may(ann, bob, signed_in, client):
    challenge(ann, bob)
    game = challenge(ann, bob)
    url = f"/inbox/{Notice.objects.get(game=game).pk}/"
    assert signed_in(ann).get(url).status_code == 404
    assert client.get(url).url.startswith("/accounts/login/")
    assert states(signed_in(bob)) == ["unread", "unread"]
    assert signed_in(bob).get(url).url == game.get_absolute_url()
    assert states(signed_in(bob)) == ["", "unread"]


def test_mark_all_read_leaves_other_players_notices_alone(ann, bob, signed_in):
    challenge(ann, bob)
    challenge(bob, ann)
    client = signed_in(bob)
    assert client.get("/inbox/read/").status_code == 405
    assert "Nothing unread." in words(client.post("/inbox/read/", follow=True))
    assert states(signed_in(ann)) == ["unread"]


def test_a_long_inbox_is_paged_and_costs_no_more_queries(ann, bob, cy, signed_in):
    client = signed_in(bob)
    challenge(ann, bob)
    client.get("/inbox/")
    queries = count_queries(client, "/inbox/")
    for host in [ann, cy] * (PAGE_SIZE // 2):
        challenge(host, bob)
    assert [len(states(client)), len(states(client, "?page=2"))] == [PAGE_SIZE, 1]
    assert count_queries(client, "/inbox/") == queries


def test_what_still_waits_comes_before_newer_notices(ann, bob, cy, signed_in):
    challenge(cy, bob)
    move(duel(ann, bob), 1, Choose({"X": 8}))
    page = words(signed_in(bob).get("/inbox/"))
    assert page.index("Cy challenges you") < page.index("Your turn against Ann")
