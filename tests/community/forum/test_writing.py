"""Starting threads, replying, quoting, previewing, editing and deleting."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Player
from community.forum import actions
from community.models.forum import MAX_POST_LENGTH, POSTS_PER_PAGE, Board, Post, Thread
from games.errors import Refused
from tests.support.page_reading import count_queries, words

HTMX = {"HX-Request": "true"}


def test_a_second_tap_starts_no_second_thread_and_posts_no_second_reply(ann, bob, board, signed_in):
    anns, bobs = signed_in(ann), signed_in(bob)
    sent = {"title": " Swing \n sizes ", "text": "Small\r\nor **large**?"}
    [address] = {anns.post(f"{board.get_absolute_url()}new/", sent).url for _ in range(2)}
    thread = Thread.objects.get(title="Swing sizes")
    reply = f"{thread.get_absolute_url()}reply/"

    first = bobs.post(reply, {"text": "Yes", "after": 1}).url
    anns.post(reply, {"text": "Which?"})
    assert bobs.post(reply, {"text": "Yes", "after": 1}).url == first
    bobs.post(reply, {"text": "Yes", "after": 3})

    texts = thread.posts.order_by("number").values_list("text", flat=True)
    assert list(texts) == ["Small\nor **large**?", "Yes", "Which?", "Yes"]
    assert "<strong>large</strong>" in anns.get(address, follow=True).text


def test_replies_at_one_moment_each_get_a_number(transactional_db, ann, bob, cy, thread):
    def reply(player):
        try:
            return actions.reply(player, thread, "Me too", after=1).number
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        numbers = list(pool.map(reply, [ann, bob, cy] * 2))
    assert numbers[:3] == numbers[3:]
    assert sorted(numbers[:3]) == [2, 3, 4]
    assert Thread.objects.get().post_count == 4


@pytest.mark.parametrize(
    ("title", "text", "reason"),
    [
        ("Kept", "x" * (MAX_POST_LENGTH + 1), "can have 16,000 characters"),
        ("t" * 121, "Kept", "can have 120 characters"),
        ("\N{ZERO WIDTH SPACE}", "Kept", "Give the thread a title"),
        ("Kept", " \n ", "Type your post first"),
        ("Kept", "a\0b", "U+0000"),
    ],
    ids=["long", "long title", "unseen title", "blank", "nul"],
)
def test_a_refused_thread_keeps_what_was_typed(ann, board, signed_in, title, text, reason):
    page = signed_in(ann).post(f"{board.get_absolute_url()}new/", {"title": title, "text": text})
    assert reason in words(page)
    assert f'value="{title}"' in page.text
    assert f"\n{text}</textarea>" in page.text
    assert not Thread.objects.exists()


def test_a_reply_is_kept_when_its_thread_is_locked_or_gone_or_its_author_muted(
    ann, bob, opening, url, signed_in
):
    def send():
        page = signed_in(bob).post(f"{url}reply/", {"text": "My long answer"})
        assert "My long answer</textarea>" in page.text
        return page.text

    Player.objects.filter(pk=bob.pk).update(muted_until=timezone.now() + timedelta(days=1))
    assert "muted" in send()
    Thread.objects.update(is_locked=True)
    assert "This thread is locked" in send()
    actions.delete_post(ann, opening)
    assert "no longer there" in send()
    assert Post.objects.count() == 1


def test_a_new_account_is_held_to_its_limit_which_a_repeat_does_not_use(bob, thread, settings):
    settings.BUTTONMEN_RATE_LIMITS = True
    for number in [*range(10), 9]:
        actions.reply(bob, thread, f"Reply {number}")
    with pytest.raises(Refused, match="10 posts a day"):
        actions.reply(bob, thread, "One more")


def test_quoting_adds_to_what_is_typed_and_a_preview_saves_nothing(bob, opening, url, signed_in):
    client, quotation = signed_in(bob), "[quote=Ann]\nSmall or large?\n[/quote]"

    def press(button, text, **more):
        return client.post(f"{url}reply/", {"text": text, button: 1}, **more).text

    assert f"So far\n\n{quotation}" in press("quote", "So far")
    assert press("quote", quotation).count(quotation) == 1
    assert f'value="{quotation}\n\n"' in press("quote", "So far", headers=HTMX)
    page = press("preview", "*Small*")
    assert "<em>Small</em>" in page
    assert "*Small*</textarea>" in page
    assert "<textarea" not in press("preview", "*Small*", headers=HTMX)
    assert Post.objects.count() == 1

    actions.reply(bob, opening.thread, "Large")
    actions.set_hidden(opening, True)
    assert "Small or large" not in press("quote", "")
    assert "no longer there to quote" in press("quote", "", headers=HTMX)


def test_only_moderators_read_what_an_edited_or_deleted_post_said(
    ann, bob, mod, opening, url, signed_in
):
    anns, post = signed_in(ann), opening.get_absolute_url()
    actions.reply(bob, opening.thread, "Large")
    for _ in range(2):
        anns.post(f"{post}edit/", {"title": "Swing dice", "text": "Tiny or huge?"})
    page = words(signed_in(bob).get(url))
    assert all(each in page for each in ["Swing dice", "Tiny or huge?", "Edited"])
    assert "History" not in page

    for _ in range(2):
        anns.post(f"{post}delete/")
    page = words(signed_in(bob).get(url))
    assert "This post was deleted" in page
    assert "huge" not in page
    assert anns.post(f"{post}edit/", {"text": "Back"}).status_code == 404

    assert opening.revisions.count() == 2
    history = words(signed_in(mod).get(f"{post}history/"))
    assert all(each in history for each in ["Swing sizes", "Small or large?", "Tiny or huge?"])


def test_a_thread_with_no_post_left_is_gone(ann, board, opening, url, signed_in, client):
    assert signed_in(ann).post(f"{url}posts/1/delete/").url == board.get_absolute_url()
    assert client.get(url).status_code == 404
    assert "Swing" not in words(client.get(board.get_absolute_url())) + words(client.get("/forum/"))


def test_a_link_to_a_post_outlasts_deletions_and_a_move(ann, bob, mod, thread, url, client):
    few = count_queries(client, url)
    posts = [actions.reply([ann, bob][n % 2], thread, f"Reply {n}") for n in range(POSTS_PER_PAGE)]
    assert count_queries(client, url) == few
    actions.delete_post(ann, posts[0])
    actions.set_hidden(posts[1], True)
    news = Board.objects.get(name="News")
    actions.arrange_thread(mod, thread, board=news, is_pinned=False, is_locked=False)

    page = client.get(posts[-1].get_absolute_url(), follow=True)
    assert page.redirect_chain == [(f"{url}?page=2#post-26", 302)]
    assert 'id="post-26"' in page.text
    assert client.get(posts[-2].get_absolute_url()).url == f"{url}#post-25"
    for wrong in ["27", "9" * 30]:
        assert client.get(f"{url}posts/{wrong}/").status_code == 404
