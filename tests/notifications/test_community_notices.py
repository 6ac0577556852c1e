"""Notices of replies, mentions, messages and moderation."""

import pytest

from accounts.models import Player
from accounts.safety.block_actions import block
from accounts.suspension_and_deletion import delete_account, suspend
from notifications import community_notices, web_push
from notifications.models import Notice, Preferences
from notifications.push_queue import push_due
from notifications.signals import mail_resumed
from tests.notifications.preferences.test_preferences_page import CHOICES, PAGE
from tests.support.fake_push_service import push_service
from tests.support.games import challenge
from tests.support.mail_fixtures import part, prefer, to
from tests.support.page_reading import words

Kind = Notice.Kind
THREAD = "/forum/threads/1/"


def tell(players, kind=Kind.REPLY, author=None, url="/forum/posts/1/", topic=THREAD):
    headline = f"A {kind} for you"
    community_notices.post(kind, players, headline, "Well <b>met", url, topic=topic, author=author)


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        (Kind.REPLY, "Read the reply"),
        (Kind.MENTION, "Read the post"),
        (Kind.MESSAGE, "Read and answer"),
        (Kind.REPORT, "Open the queue"),
    ],
)
def test_each_kind_is_mailed_until_its_link_unsubscribes(post, ann, client, kind, action):
    Player.objects.update(is_moderator=True)
    tell([ann], kind)
    (mail,) = post.after(minutes=10)
    assert mail["Subject"] == f"A {kind} for you"
    assert f"Well <b>met\n\n{action}:\nhttps://dice.example/forum/posts/1/" in part(mail).replace(
        "\r", ""
    )
    assert "Well &lt;b&gt;met" in part(mail, "html")
    client.post(mail["List-Unsubscribe"].strip("<>").removeprefix("https://dice.example"))
    tell([ann], kind, topic="/other/")
    assert post.after(minutes=10) == []
    assert Preferences.objects.get().turn == "now"


def test_a_topic_has_one_unread_notice_and_what_is_read_is_not_mailed(post, ann, bob):
    tell([ann, bob, ann])
    tell([ann, bob], url="/forum/posts/2/")
    assert Notice.objects.count() == 2
    community_notices.mark_read(ann, THREAD)
    community_notices.mark_read(bob, THREAD, urls=["/forum/posts/2/"])
    assert to(post.after(minutes=10)) == ["bob"]
    tell([ann, bob], url="/forum/posts/3/")
    assert to(post.after(minutes=10)) == ["ann"]


def test_one_that_is_read_in_the_inbox_is_not_mailed(post, ann, signed_in):
    tell([ann])
    assert signed_in(ann).get(f"/inbox/{Notice.objects.get().pk}/").url == "/forum/posts/1/"
    assert post.after(hours=1) == []


def test_a_mail_of_several_says_what_they_are_about(post, ann, bob):
    prefer(ann, reply="digest", mention="digest", message="digest")
    for kind in (Kind.REPLY, Kind.MENTION, Kind.MESSAGE):
        tell([ann], kind)
    assert post.after(minutes=10) == []
    (digest,) = post.after(days=1)
    assert digest["Subject"] == "Daily digest: News of your messages and the forum"
    assert "Open your inbox" in part(digest)
    assert "game" not in part(digest).partition("-- ")[0]

    challenge(ann, bob)
    tell([bob])
    (mail,) = post.after(minutes=10)
    assert mail["Subject"] == "1 game is waiting on you"
    assert "A reply for you" in part(mail)


def test_a_push_of_several_leads_to_the_inbox(ann, settings):
    with push_service() as service:
        settings.BUTTONMEN_PUSH_SERVICES, phone = [service.origin], service.subscribe()
        web_push.add_device(ann, **phone.fields)
        tell([ann])
        tell([ann], Kind.MESSAGE, url="/messages/2/", topic="")
        push_due()
    (message,) = phone.messages
    assert (message["title"], message["url"]) == ("News of your messages and the forum", "/inbox/")


def test_a_suspended_player_is_mailed_only_the_moderators_word(post, ann):
    tell([ann])
    suspend(ann)
    tell([ann], Kind.MESSAGE)
    tell([ann], Kind.MODERATION)
    (mail,) = post.after(minutes=10)
    assert mail["Subject"] == "A moderation for you"
    assert "List-Unsubscribe" not in mail
    assert "Unsubscribe" not in part(mail) + part(mail, "html")


def test_a_former_moderator_is_not_mailed_a_report(post, ann):
    tell([ann], Kind.REPORT)
    assert post.after(minutes=10) == []


def test_an_unread_one_is_mailed_once_the_address_is_confirmed(post, ann):
    Player.objects.update(email_confirmed=False)
    tell([ann], Kind.MESSAGE)
    assert post.after(minutes=10) == []
    Player.objects.update(email_confirmed=True)
    mail_resumed.send(Preferences, player=ann)
    assert to(post.after(minutes=1)) == ["ann"]


def test_blocks_apply_both_ways_and_to_what_was_written_before(ann, bob, cy):
    tell([ann, bob, cy], author=bob)
    block(ann, bob)
    assert [each.player for each in Notice.objects.all()] == [cy]
    tell([ann], Kind.MENTION, author=bob)
    tell([bob], Kind.MENTION, author=ann)
    assert Notice.objects.count() == 1


def test_erasing_takes_only_what_is_named(ann, bob, cy):
    tell([ann], author=bob)
    tell([ann], Kind.MENTION, author=cy, url="/forum/posts/2/")
    tell([ann], author=cy, topic="/other/")
    community_notices.erase(THREAD, url="/forum/posts/2/")
    assert Notice.objects.count() == 2
    delete_account(bob)
    assert Notice.objects.get().topic == "/other/"
    community_notices.erase_by(cy, [Kind.REPLY])
    assert not Notice.objects.exists()


def test_the_admin_shows_no_notice_of_a_message(ann, make_player, signed_in):
    tell([ann], Kind.MESSAGE)
    boss = make_player("Boss")
    Player.objects.filter(pk=boss.pk).update(is_staff=True, is_superuser=True)
    client, path = signed_in(boss), f"/admin/notifications/notice/{Notice.objects.get().pk}/change/"
    assert "Well" not in client.get(path, follow=True).text
    Notice.objects.update(kind=Kind.REPLY)
    assert "Well" in client.get(path, follow=True).text


def test_only_moderators_choose_about_reports_and_a_missing_choice_is_kept(ann, signed_in):
    client = signed_in(ann)
    assert "reported" not in words(client.get(PAGE))
    client.post(PAGE, CHOICES | {"reply": "off", "report": "off"})
    Player.objects.update(is_moderator=True)
    assert "Something is reported" in words(client.get(PAGE))
    client.post(PAGE, CHOICES | {"message": "digest"})
    saved = Preferences.objects.values_list("reply", "mention", "message", "report").get()
    assert saved == ("off", "now", "digest", "now")
