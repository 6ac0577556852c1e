"""Unread posts, "Next", following, notices and blocks."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from accounts.safety.block_actions import block, unblock
from accounts.suspension_and_deletion import delete_account
from buttonmen import Resign
from community.forum import actions, unread
from community.forum.unread import Unread
from community.models.forum import POSTS_PER_PAGE, Post, Thread
from notifications.models import Notice
from tests.support.games import lay_out, move
from tests.support.page_reading import count_queries, words


def notices(player):
    return list(player.notices.order_by("pk").values_list("headline", "detail"))


def test_reading_a_page_marks_that_much_as_read(ann, bob, thread, url, signed_in):
    client = signed_in(bob)
    assert (Unread(ann).count, Unread(bob).count) == (0, 1)
    for number in range(POSTS_PER_PAGE + 1):
        actions.reply(ann, thread, f"Reply {number}")

    assert len(client.get(url).context["new_numbers"]) == POSTS_PER_PAGE
    assert client.get(f"{url}unread/").url == f"{url}?page=2#post-26"
    assert "Unread: Swing sizes" in words(client.get("/forum/unread/"))
    client.get(url, {"page": 2})
    assert not client.get(url).context["new_numbers"]
    assert Unread(bob).count == 0

    actions.delete_post(ann, actions.reply(ann, thread, "Oops"))
    assert Unread(bob).count == 0


def test_marking_all_read_leaves_what_came_after_the_page(ann, bob, board, thread, signed_in):
    client = signed_in(bob)
    until = client.get("/forum/unread/").context["drawn_at"]
    later = actions.start_thread(ann, board, "Later", "@Bob")
    for sent in (until, "2001-01-01T00:00Z"):
        client.post("/forum/unread/clear/", {"until": sent})
    assert list(Unread(bob).threads()) == [later.thread]
    assert bob.notices.get().read_at is None
    for wrong in ("soon", "2030-01-01", "0001-01-01T00:00+23:00"):
        assert client.post("/forum/unread/clear/", {"until": wrong}).status_code in (302, 400)


def test_nothing_is_unread_from_before_joining_or_from_long_ago(ann, bob, thread, make_player):
    assert Unread(make_player("Late")).count == 0
    long_ago = timezone.now() - unread.UNREAD_FOR - timedelta(hours=1)
    Player.objects.update(date_joined=long_ago - timedelta(days=1))
    Post.objects.update(made_at=long_ago)
    Thread.objects.update(last_post_at=long_ago)
    bob.refresh_from_db()
    assert Unread(bob).count == 0
    new = actions.reply(ann, thread, "Anyone?")
    assert Unread(bob).next_post() == new


def test_next_goes_to_games_and_then_to_posts_for_those_who_ask(ann, bob, cy, url, signed_in):
    client = signed_in(bob)
    table = lay_out(cy, bob, "(6):6 (4):1", "(4):2 (8):8").get_absolute_url()
    assert client.get("/games/next/").url == "/"
    assert "Next: the forum" not in words(client.get(table))
    statements = count_queries(client, table)

    client.post("/forum/unread/preference/", {"next_goes_to_posts": "on"})
    assert count_queries(client, table) == statements
    assert "Next: the forum" in words(signed_in(bob).get(table))  # in another browser too
    assert client.get("/games/next/", follow=True).redirect_chain[-1][0] == f"{url}#post-1"
    assert "read every new post" in words(client.get("/games/next/", follow=True))

    ended = move(lay_out(bob, ann, "(6):6 (4):1", "(4):2 (8):8"), 0, Resign())
    assert "Next: the forum" in words(client.get(ended.get_absolute_url()))

    waiting = lay_out(bob, ann, "(6):6 (4):1", "(4):2 (8):8")
    assert client.get("/games/next/").url == waiting.get_absolute_url()


def test_a_busy_thread_gives_one_notice_until_it_is_read(ann, bob, cy, thread, url, signed_in):
    for number in range(3):
        actions.reply(bob, thread, f"Reply **{number}**")
    assert notices(ann) == [("Bob replied to “Swing sizes”", "Reply 0")]

    signed_in(ann).get(url)
    assert ann.notices.values_list("due_at", "push_at").get() == (None, None)
    actions.reply(cy, thread, "Hello")
    assert (len(notices(ann)), len(notices(bob)), len(notices(cy))) == (2, 1, 0)


def test_posting_follows_a_thread_unless_the_player_has_said_no(
    ann, bob, cy, thread, url, signed_in
):
    signed_in(ann).post(f"{url}follow/", {"following": "no"})
    signed_in(cy).post(f"{url}follow/", {"following": "yes"})
    actions.reply(ann, thread, "Anyone?")
    actions.reply(bob, thread, "Me")
    following = [
        len(signed_in(each).get("/forum/following/").context["rows"]) for each in (ann, bob, cy)
    ]
    assert following == [0, 1, 1]
    assert (len(notices(ann)), len(notices(cy))) == (0, 1)


def test_a_mention_is_told_once_and_its_notice_follows_edits(ann, bob, cy, opening, thread):
    post = actions.reply(bob, thread, "@ann @Ann @Bob @Nobody [quote]@Cy[/quote]")
    assert list(Notice.objects.values_list("player", "kind")) == [(ann.pk, "mention")]
    Notice.objects.update(read_at=timezone.now())
    for text in ["Nobody", "@Ann and @Cy"]:
        actions.edit_post(bob, post, text)
    actions.edit_post(ann, opening, opening.text, "Sizes")
    assert notices(ann) == notices(cy) == [("Bob mentioned you in “Sizes”", "@Ann and @Cy")]


def test_a_withdrawn_posts_notice_passes_to_a_later_reply(ann, bob, cy, thread):
    spam, answer = actions.reply(bob, thread, "Pills"), actions.reply(cy, thread, "Small")
    actions.set_hidden(spam, True)
    assert notices(ann) == [("Cy replied to “Swing sizes”", "Small")]
    actions.delete_post(cy, answer)
    assert not Notice.objects.exists()


def test_a_block_hides_posts_both_ways_without_telling(
    ann, bob, cy, mod, board, thread, url, signed_in
):
    actions.reply(bob, thread, "Rude early")
    for other in (bob, mod):
        block(ann, other)
    actions.start_thread(bob, board, "Rude thread", "Rude")
    actions.start_thread(ann, board, "Secret thread", "Secret @Bob")
    unread.mark_read(bob, Thread.objects.get(pk=thread.pk), 2)
    actions.reply(bob, thread, "Rude late @Ann")
    actions.reply(ann, thread, "Secret late")
    assert (Unread(ann).count, Unread(bob).count) == (0, 0)
    assert notices(ann) == notices(bob) == []

    def everything(player):
        client = signed_in(player)
        feeds = ["/forum/feed.atom", f"{url}feed.atom", f"{board.get_absolute_url()}feed.atom"]
        searches = ["/forum/search/?q=rude", "/forum/search/?q=secret"]
        pages = ["/forum/", board.get_absolute_url(), url, *feeds, *searches]
        return " ".join(client.get(page).text for page in pages)

    anns, bobs = everything(ann), everything(bob)
    assert "Rude" not in anns
    assert "a player you have blocked" in anns
    assert "Small or large?" in bobs
    assert "Secret" not in bobs
    assert "blocked" not in bobs
    assert "Secret late" in words(signed_in(mod).get(url))
    unblock(ann, bob)
    assert "Secret late" in words(signed_in(bob).get(url))


def test_a_deleted_account_leaves_only_others_replies(ann, bob, cy, board, thread, url, client):
    actions.start_thread(bob, board, "Two", "@Cy and @ann")
    actions.start_thread(bob, board, "Planning", "@Cy and @annie")
    unread.set_following(cy, thread, True)
    actions.reply(bob, thread, "Large, I think")
    delete_account(ann)
    page = words(client.get(url))
    assert "Large, I think" in page
    assert [each for each in ("Swing", "Small", "Ann") if each in page] == []
    assert [detail for _, detail in notices(cy)] == ["", "@Cy and @annie"]


def test_a_name_that_an_edit_takes_out_is_no_longer_mentioned(ann, bob, cy, thread):
    post = actions.reply(bob, thread, "@Ann and @Cy, look")
    actions.edit_post(bob, post, "Look")
    assert notices(cy) == []
    assert notices(ann) == [("Bob replied to “Swing sizes”", "Look")]
