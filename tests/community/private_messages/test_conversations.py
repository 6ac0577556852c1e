"""Private messages, through their pages and actions."""

from datetime import timedelta
from functools import partial
from threading import Event

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.actions import set_play_preferences
from accounts.models import Player
from accounts.safety.block_actions import block
from accounts.suspension_and_deletion import delete_account, suspend
from community.models.private_messages import Conversation, PrivateMessage
from community.people.following import follow
from community.private_messages import actions, queries
from community.private_messages.actions import send
from games.errors import Refused
from notifications.models import Notice
from tests.support.games import run_concurrently
from tests.support.mail_fixtures import part
from tests.support.page_reading import links, words
from tests.support.players import make_guest, store_player
from tests.support.waiting import wait_until


def url(other):
    return f"/messages/{other.pk}/"


def unread(player):
    return Player.objects.get(pk=player.pk).unread_messages


def lines(player):
    rows = queries.conversations_of(player)
    return [(each.other.username, each.latest.text, each.unread) for each in rows]


def test_a_message_is_written_counted_mailed_read_and_answered(post, ann, bob, signed_in):
    hers = signed_in(ann)
    assert hers.get("/messages/", {"to": "@bob"}).url == f"{url(bob)}#write"
    hers.post(url(bob), {"text": "A **game**?\r\n[spoiler]I win[/spoiler]", "token": "t"})
    hers.post(url(bob), {"text": "Tonight", "token": "u"})

    (mail,) = post.after(minutes=10)
    assert mail["Subject"] == "Ann sent you a message"
    assert "A game?" in part(mail)
    assert "I win" not in part(mail)
    his = signed_in(bob)
    assert 'id="unread-messages" class="count">2<' in his.get("/inbox/").text
    assert lines(bob) == [("Ann", "Tonight", 2)]

    page = his.get(url(ann))
    assert "<strong>game</strong>" in page.text
    assert "unread-messages" not in page.text
    assert Notice.objects.get().read_at
    his.post(url(ann), {"text": "Yes"})
    assert (lines(ann), lines(bob)) == ([("Bob", "Yes", 1)], [("Ann", "Yes", 0)])


def test_nobody_else_reads_it(ann, bob, cy, signed_in):
    send(ann, bob, "For Bob alone")
    Player.objects.filter(pk=cy.pk).update(is_staff=True, is_superuser=True)
    client = signed_in(cy)
    for path in ("/messages/", url(ann), url(bob), f"{url(ann)}?before=999999"):
        assert "For Bob alone" not in client.get(path).text
    assert unread(bob) == 1


def test_a_repeated_request_sends_once_but_other_words_are_sent(ann, bob, cy, signed_in):
    client = signed_in(ann)
    for other, text in [(bob, "Hello"), (bob, "Hello"), (bob, "Again"), (cy, "Hello")]:
        assert client.post(url(other), {"text": text, "token": "t"}).status_code == 302
    assert (unread(bob), unread(cy)) == (2, 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("x" * 5001, "can have 5,000 characters"), (" \n", "Write something"), ("a\0", "U+0000")],
    ids=["long", "blank", "nul"],
)
def test_a_refused_message_is_kept_in_the_form(ann, bob, signed_in, text, reason):
    page = signed_in(ann).post(url(bob), {"text": text})
    assert reason in words(page)
    assert f"{text}</textarea>" in page.text
    assert not PrivateMessage.objects.exists()


def test_a_block_reads_like_a_preference_and_keeps_what_was_typed(ann, bob, cy, signed_in):
    send(ann, bob, "Hello")
    block(bob, ann)
    set_play_preferences(cy, messages_from="nobody")
    client = signed_in(ann)
    for other in (bob, cy):
        assert f"{other} is not taking messages." in words(client.get(url(other)))
        assert "My words</textarea>" in client.post(url(other), {"text": "My words"}).text
    assert (PrivateMessage.objects.count(), unread(bob), bob.notices.count()) == (1, 0, 0)
    assert "Hello" in words(signed_in(bob).get(url(ann))), "so that it can be reported"
    with pytest.raises(Refused, match="You have blocked Ann"):
        send(bob, ann, "Go away")


def test_only_the_followed_and_those_written_to_lately_may_write(ann, bob, cy, signed_in):
    client = signed_in(ann)
    client.post("/accounts/play/", {"challenges": "ask", "messages_from": "followed"})
    client.post("/accounts/play/", {"challenges": "ask"})
    follow(bob, ann)
    with pytest.raises(Refused, match="Ann is not taking messages"):
        send(bob, ann, "Hello")
    follow(ann, bob)
    send(bob, ann, "Hello")
    send(ann, cy, "A question")
    send(cy, ann, "An answer")
    PrivateMessage.objects.update(made_at=timezone.now() - timedelta(days=31))
    with pytest.raises(Refused, match="Ann is not taking messages"):
        send(cy, ann, "More")


def test_who_cannot_write_or_be_written_to(ann, bob, cy, signed_in):
    client = signed_in(ann)
    suspend(cy)
    for other in (ann, cy, make_guest(), Player.objects.computer("easy")):
        with pytest.raises(Refused):
            send(ann, other, "Hello")
    assert "to yourself" in words(client.get("/messages/", {"to": "Ann"}))
    assert "Nobody here is called Zed" in words(client.get("/messages/", {"to": "Zed"}))
    assert client.get(f"/messages/{10**30}/").status_code == 404
    Player.objects.filter(pk=ann.pk).update(muted_until=timezone.now() + timedelta(days=1))
    with pytest.raises(Refused, match="muted"):
        send(ann, bob, "Hello")


def test_only_what_was_shown_is_marked_read(ann, bob, signed_in, monkeypatch):
    monkeypatch.setattr(queries, "PAGE_SIZE", 2)
    for number in range(3):
        send(ann, bob, f"Letter {number}")
    client = signed_in(bob)
    page = client.get(url(ann))
    assert ("Letter 0" in page.text, "Letter 2" in page.text, unread(bob)) == (False, True, 1)
    earlier = client.get(url(ann) + links(page)["Earlier messages (1 unread)"].partition("#")[0])
    assert ("Letter 0" in earlier.text, "Letter 1" in earlier.text, unread(bob)) == (True, False, 0)


def test_a_message_that_arrives_as_the_page_is_read_keeps_its_notice(ann, bob):
    shown = send(ann, bob, "One")
    send(ann, bob, "Two")
    actions.mark_read(bob, ann, last=shown.pk)
    assert (unread(bob), Notice.objects.get().read_at) == (1, None)


def test_a_conversation_leaves_the_list_until_somebody_writes(ann, bob, signed_in):
    client, first, second = signed_in(bob), send(ann, bob, "One"), send(ann, bob, "Two")
    client.post(f"{url(ann)}remove/", {"seen": first.pk})
    assert lines(bob) == [("Ann", "Two", 2)]
    client.post(f"{url(ann)}remove/", {"seen": second.pk})
    assert (lines(bob), unread(bob), len(lines(ann))) == ([], 0, 1)
    send(ann, bob, "Three")
    assert lines(bob) == [("Ann", "Three", 1)]


def test_hiding_keeps_counts_lists_and_notices_true(ann, bob, cy, signed_in):
    send(bob, ann, "Fine")
    rude = send(bob, ann, "Rude")
    send(bob, cy, "Spam")
    send(cy, ann, "Hello")
    for _ in range(2):
        actions.set_hidden(rude, True)
    assert lines(ann) == [("Cy", "Hello", 1), ("Bob", "Fine", 1)]
    assert [each.author for each in ann.notices.all()] == [cy]
    assert "Rude" not in signed_in(bob).get(url(ann)).text

    assert actions.hide_all_by(bob) == 2
    assert (lines(bob), unread(ann), unread(cy), cy.notices.count()) == ([], 1, 0, 0)
    actions.set_hidden(rude, False)
    assert (lines(ann)[1], unread(ann)) == (("Bob", "Rude", 1), 2)


def test_a_deleted_account_takes_its_words_and_leaves_the_others(ann, bob, cy, signed_in):
    send(ann, bob, "Mine")
    late = send(bob, ann, "His")
    send(bob, cy, "His too")
    delete_account(bob)
    actions.set_hidden(late, False)
    name = f"Former player {bob.pk}"
    assert (lines(ann), lines(cy)) == ([(name, "Mine", 0)], [])
    assert (unread(ann), unread(bob), unread(cy), Notice.objects.count()) == (0, 0, 0, 0)
    assert f"{name} is not taking messages" in words(signed_in(ann).get(url(bob)))
    assert Conversation.objects.count() == 1


def test_the_pages_take_as_many_statements_with_more_to_show(ann, bob, signed_in):
    client = signed_in(ann)

    def statements():
        send(bob, ann, "Hello")
        with CaptureQueriesContext(connection) as made:
            client.get("/messages/")
            client.get(url(bob))
        return len(made)

    statements()  # which also records her activity
    few = statements()
    for number in range(3):
        send(store_player(f"P{number}"), ann, "Hello")
        send(ann, bob, "Hello")
    assert statements() == few


def test_writing_to_each_other_at_once_loses_and_repeats_nothing(transactional_db, ann, bob):
    calls = [partial(send, *pair, "Hello", "t") for pair in [(ann, bob), (bob, ann)] * 2]
    run_concurrently(*calls)
    assert (PrivateMessage.objects.count(), unread(ann), unread(bob)) == (2, 1, 1)
    assert Notice.objects.count() == 2


@pytest.mark.services
def test_a_reply_waits_for_the_deletion_of_its_recipient(transactional_db, ann, bob):
    send(bob, ann, "Goodbye")
    is_locked = Event()

    def somebody_waits():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.rowcount

    @transaction.atomic
    def delete():
        Player.objects.select_for_update(no_key=True).get(pk=bob.pk)
        is_locked.set()
        wait_until(somebody_waits)
        delete_account(bob)

    def reply():
        is_locked.wait(10)
        with pytest.raises(Refused, match="not taking messages"):
            send(ann, bob, "Wait")

    run_concurrently(delete, reply)
    assert (PrivateMessage.objects.count(), unread(ann)) == (0, 0)
