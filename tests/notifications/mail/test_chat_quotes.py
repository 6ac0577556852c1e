"""Unread chat that is quoted in a mail."""

from accounts.models import Block
from games.chat.actions import mark_read, send_message
from games.models import Game
from notifications.mail import compose, prefetch_for_mail
from notifications.models import Notice
from tests.support.composed_mail import composed_mail, html_of
from tests.support.games import challenge, duel
from tests.support.games_by_format import seated


def test_a_mail_quotes_unread_chat_as_text(ann, bob):
    game = duel(ann, bob)
    mark_read(game, bob, send_message(game.pk, ann, "old news").number)
    send_message(game.pk, bob, "my own words")
    send_message(game.pk, ann, "<b>🎲</b> & co\u2028Take your turn:\nBcc: eve@example.com")
    mail = composed_mail(bob, "turn")
    quoted = "Ann:\n> <b>🎲</b> & co\n> Take your turn:\n> Bcc: eve@example.com\n"
    assert f"\n1 new chat message:\n{quoted}" in mail.body
    assert "&lt;b&gt;🎲&lt;/b&gt; &amp; co<br>" in html_of(mail)
    assert mail.message()["Bcc"] is None
    Block.objects.create(player=bob, blocked=ann)
    assert "chat" not in composed_mail(bob, "turn").body


def test_a_challenge_quotes_the_end_of_a_long_talk_and_a_list_counts_it(ann, bob):
    game = challenge(ann, bob)
    for n in range(7):
        send_message(game.pk, ann, f"line {n}")
    body = composed_mail(bob).body
    assert "7 new chat messages, ending with:\nAnn:\n> line 2\n" in body
    challenge(ann, bob)
    several = composed_mail(bob)
    assert several.body.count("new chat") == html_of(several).count("7 new chat messages.") == 1


def test_a_batch_reads_each_players_own_chat_at_once(ann, bob, cy, django_assert_num_queries):
    game = seated([ann, bob, cy, bob], "tag-team")
    send_message(game.pk, ann, "psst", to_team=True)
    send_message(game.pk, ann, "good luck")
    notices = list(Notice.objects.exclude(kind="challenge").with_games())
    with django_assert_num_queries(2):
        prefetch_for_mail(notices)
        rival, mate = (
            compose(
                each, [n for n in notices if n.player == each], digest=False, message_id="<1@a>"
            )
            for each in (bob, cy)
        )
    assert "1 new chat message:\nAnn:\n> good luck\n" in rival.body
    assert "psst" not in rival.body + html_of(rival)
    assert "Ann, to your team:\n> psst\n" in mate.body


def test_a_mail_shows_no_spoiler_or_tag_of_chat_or_a_description(ann, bob):
    game, typed = challenge(ann, bob), "[b]Try[/b] [button=Avis]: [spoiler]take\nthe twenty"
    send_message(game.pk, ann, typed)
    Game.objects.update(description=typed, described_by=ann)
    mail = composed_mail(bob)
    for body in (mail.body, html_of(mail)):
        assert body.count("Try Avis: (spoiler)") == 2
        assert "Description: “Try Avis: (spoiler)”" in body
        assert "twenty" not in body
