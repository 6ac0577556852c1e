"""Boards, pinning, locking, moving and hiding."""

import pytest

from community.forum import actions
from community.forum.web.thread_paging import THREADS_PER_PAGE
from community.models.forum import HIDDEN_TITLE, Board, Thread
from games.errors import Refused
from tests.support.page_reading import count_queries, links, words


def names():
    return list(Board.objects.values_list("name", flat=True))


def test_a_moderator_adds_orders_and_removes_boards(mod, board, thread, signed_in):
    client, first = signed_in(mod), names()
    for _ in range(2):
        assert client.post("/forum/boards/", {"name": "Leagues"}).status_code == 302
    assert "Another board has" in words(client.post("/forum/boards/", {"name": "general"}))
    leagues = Board.objects.get(name="Leagues")
    for _ in range(2):
        client.post(f"{leagues.get_absolute_url()}place/", {"place": 1})
    assert names() == [first[0], "Leagues", *first[1:]]

    for removed in [board, board, leagues, Board.objects.get(subject="button")]:
        client.post(f"{removed.get_absolute_url()}remove/", {"heir": leagues.pk})
    assert names() == [first[0], "Leagues", *first[2:]]
    assert Thread.objects.get().board == leagues
    late = client.post(f"{board.get_absolute_url()}new/", {"title": "Late", "text": "Too late"})
    assert "Late\n\nToo late</textarea>" in late.text


def test_a_pinned_thread_leads_a_board_of_many(bob, mod, board, thread, url, signed_in):
    client, address = signed_in(mod), board.get_absolute_url()
    few = count_queries(client, address)
    for number in range(THREADS_PER_PAGE):
        actions.start_thread(bob, board, f"Thread {number}", "Text")
    assert count_queries(client, address) == few
    Thread.objects.update(last_post_at=thread.last_post_at)  # a tie must lose no thread
    older = client.get(address + links(client.get(address))["Older threads"])
    assert [row.thread for row in older.context["rows"]] == [thread]
    assert "no older threads" in words(client.get(address, {"before": "0-0-0"}))
    for wrong in ["soon", "-".join(["9" * 15] * 3)]:
        assert "Thread 29" in words(client.get(address, {"before": wrong}))

    client.post(f"{url}arrange/", {"title": "Read me", "board": board.pk, "is_pinned": "on"})
    shown = [row.thread.name for row in client.get(address).context["rows"]]
    assert shown[:2] == ["Read me", f"Thread {THREADS_PER_PAGE - 1}"]


def test_in_a_locked_thread_a_player_can_only_delete(ann, mod, board, opening, thread):
    actions.arrange_thread(mod, thread, board=board, is_pinned=False, is_locked=True)
    with pytest.raises(Refused, match="locked"):
        actions.edit_post(ann, opening, "Changed")
    actions.reply(mod, thread, "Closed")
    actions.delete_post(ann, opening)
    assert Thread.objects.get().post_count == 1


def test_hiding_takes_a_spammers_posts_and_titles_from_every_page(
    ann, bob, cy, board, thread, url, signed_in, client
):
    answered = actions.start_thread(bob, board, "Pills here", "Pills")
    actions.reply(cy, answered.thread, "Go away")
    actions.start_thread(bob, board, "More pills", "Pills")
    last = actions.reply(bob, thread, "Pills @Cy")

    assert actions.hide_all_by(bob) == 3
    assert actions.hide_all_by(bob) == 0

    lists = [
        "/forum/",
        board.get_absolute_url(),
        "/forum/feed.atom",
        "/forum/search/?by=Cy",
        "/inbox/",
    ]
    for reader in map(signed_in, [ann, cy]):
        for page in [*lists, "/forum/unread/", url, answered.thread.get_absolute_url()]:
            assert "pills" not in reader.get(page).text.lower(), page
    assert HIDDEN_TITLE in words(client.get("/forum/"))
    thread.refresh_from_db()
    assert (thread.post_count, thread.last_post.number) == (1, 1)
    assert "Only its author and the moderators" in words(signed_in(bob).get(url))
    with pytest.raises(Refused, match="hidden"):
        actions.edit_post(bob, last, "Sorry")

    for post in (answered, last, last):
        actions.set_hidden(post, False)
    assert words(client.get("/forum/search/?q=here")).count("Pills here") == 1
    thread.refresh_from_db()
    assert (thread.post_count, thread.last_post) == (2, last)
