"""Unread chat on the home page."""

import re

from django.db.models import F

from accounts.models import Block
from buttonmen import Resign
from games.chat.actions import edit_message, mark_read, send_message
from games.play import broadcast
from games.web.home import game_lists
from tests.support.games import duel, fresh, move
from tests.support.games_by_format import seated
from tests.support.page_reading import count_queries, words


def unread(client):
    found = re.findall(r'id="chat-(\d+)".*?(\d+) new<', client.get("/").text, re.DOTALL)
    return [(int(game), int(count)) for game, count in found]


def test_chat_is_counted_until_read_even_in_a_game_long_finished(ann, bob, signed_in):
    old, *_ = [
        move(duel(ann, bob), 0, Resign()) for _ in range(game_lists.ROWS_SHOWN["finished"] + 1)
    ]
    playing, client = duel(ann, bob), signed_in(bob)
    send_message(playing.pk, ann, "Good luck")
    first, last = send_message(old.pk, ann, "Sorry"), send_message(old.pk, ann, "Again?")
    assert unread(client) == [(old.pk, 2), (playing.pk, 1)]
    assert "1 new in chat" in words(client.get("/"))
    assert "2 new in chat" in words(client.get("/games/finished/"))
    assert unread(signed_in(ann)) == []
    mark_read(old, bob, first.number)
    assert unread(client) == [(old.pk, 1), (playing.pk, 1)]
    mark_read(old, bob, last.number)
    assert unread(client) == [(playing.pk, 1)]


def test_a_finished_game_drops_out_after_30_days_of_silence(ann, bob, signed_in):
    stale, recent = (move(duel(ann, bob), 0, Resign()) for _ in range(2))
    playing, client = duel(ann, bob), signed_in(bob)
    for game, days in (stale, 31), (recent, 29), (playing, 90):
        send_message(game.pk, ann, "Good game")
        game.messages.update(number=F("number") - days * 86_400_000_000)
    assert unread(client) == [(recent.pk, 1), (playing.pk, 1)]
    send_message(stale.pk, ann, "Again?")
    assert unread(client)[0] == (stale.pk, 2)


def test_only_the_home_pages_of_a_messages_readers_change_or_hear_of_it(
    make_player, signed_in, monkeypatch
):
    players = speaker, rival, mate, blocker = [make_player(f"P{number}") for number in range(4)]
    game = seated(players, "tag-team")
    Block.objects.create(player=blocker, blocked=speaker)
    groups = []
    monkeypatch.setattr(broadcast, "send_on_commit", groups.extend)

    def affected_by(change):
        before = {each: game_lists.GameLists(each).stamp for each in players}
        groups.clear()
        change()
        changed = [each for each in players if game_lists.GameLists(each).stamp != before[each]]
        told = [each for each in players if broadcast.player_group(each.pk) in groups]
        assert told == changed
        return changed

    assert affected_by(lambda: send_message(game.pk, speaker, "Our plan", to_team=True)) == [mate]
    plan = game.messages.get()
    assert affected_by(lambda: mark_read(game, mate, plan.number)) == [mate]
    assert affected_by(lambda: edit_message(fresh(game), plan, "Our new plan")) == [mate]
    assert affected_by(lambda: edit_message(fresh(game), plan, "")) == [mate]
    assert affected_by(lambda: send_message(game.pk, speaker, "Hello, all")) == [rival, mate]
    assert [unread(signed_in(each)) for each in (rival, blocker)] == [[(game.pk, 1)], []]


def test_more_chat_takes_no_more_statements_and_no_more_room(ann, bob, signed_in):
    client, counts = signed_in(bob), []
    for _ in range(game_lists.ROWS_SHOWN["chats"] + 1):
        send_message(duel(ann, bob).pk, ann, "Hello")
        counts.append(count_queries(client, "/"))
    assert counts[1] == counts[-1]
    assert len(unread(client)) == game_lists.ROWS_SHOWN["chats"]
    assert "Unread chat 6 games" in words(client.get("/"))
