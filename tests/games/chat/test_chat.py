"""Sending chat messages, and who may read them."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.db.models import F

from accounts.models import Block, Player
from buttonmen import Resign
from games.chat.actions import MAX_MESSAGES_PER_MINUTE, allow_spectators, send_message
from games.chat.visibility import readable_messages, reportable_messages
from games.errors import Refused
from games.models import Game, Message
from games.setup.actions import invite, leave, take_seat, withdraw
from games.web.chat.panel import PAGE_LENGTH, ChatPanel
from tests.support.games import (
    button,
    challenge,
    duel,
    fresh,
    move,
    run_concurrently,
    snapshot_games,
)
from tests.support.games_by_format import forming, seated
from tests.support.page_reading import links


def address(game):
    return f"/games/{game.pk}/chat/"


def lines(response):
    return [unescape(each) for each in re.findall(r'<p dir="auto">(.*?)</p>', response.text, re.S)]


def draft(response):
    return unescape(re.search(r"<textarea[^>]*>(.*?)</textarea>", response.text, re.S)[1])


def read_by(player, game):
    return [message.text for message in readable_messages(game, player).order_by("number")]


def open_up(game, *players):
    for player in players:
        allow_spectators(game.pk, player, True)


@pytest.fixture
def game(ann, bob):
    return duel(ann, bob)


@pytest.fixture
def dee(make_player):
    return make_player("Dee")


def test_players_talk_before_during_and_after_and_nobody_else_hears(
    ann, bob, cy, signed_in, client
):
    game = challenge(ann, bob)
    page, talking = game.get_absolute_url(), signed_in(bob)
    assert talking.post(address(game), {"text": "before"}).url == page + "#chat"
    assert lines(signed_in(ann).get(page)) == ["before"]
    take_seat(game.pk, bob)
    untouched = snapshot_games()
    talking.post(address(game), {"text": "during"})
    assert snapshot_games() == untouched
    move(game, 0, Resign())
    talking.post(address(game), {"text": "after"})
    assert lines(signed_in(ann).get(page)) == ["before", "during", "after"]
    for outsider in (client, signed_in(cy)):
        assert lines(outsider.get(page)) == lines(outsider.get(address(game))) == []
        for fields in ({"text": "boo"}, {"spectators": "allow"}, {"read": 1}):
            assert outsider.post(address(game), fields).status_code == 403
    assert Message.objects.count() == 3


def test_a_private_games_chat_is_not_there_for_outsiders(game, ann, cy, signed_in):
    Game.objects.update(is_private=True)
    assert signed_in(cy).get(address(game)).status_code == 404
    assert "has no spectators" in signed_in(ann).post(address(game), {"spectators": "allow"}).text


def test_any_text_comes_back_as_it_was_typed(game, ann, bob, signed_in):
    typed = [
        "<script>alert('x')</script> &amp; {{ 1 }} '; --",
        "👩‍👩‍👧‍👦 e\u0301 \u202eبيت 你好 \ufeff\uffff",
        "🎲" * 2000,
        "a\n" * 999 + "bc",
    ]
    talking = signed_in(ann)
    for each in typed:
        talking.post(address(game), {"text": each.replace("\n", "\r\n")})
    page = signed_in(bob).get(game.get_absolute_url())
    assert lines(page) == typed
    assert "<script>alert" not in page.text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": "🎲" * 2001}, "2,000 characters, and this has 2,001"),
        ({"text": "a\0b"}, "U+0000"),
        ({"text": "  "}, "Type a message"),
        ({"text": "psst", "to": "team"}, "no team-mate"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_text(game, ann, signed_in, fields, reason):
    page = signed_in(ann).post(address(game), fields)
    assert (page.status_code, draft(page)) == (409, fields["text"])
    assert reason in page.text
    assert not Message.objects.exists()


def test_half_a_surrogate_pair_and_a_suspended_player_are_refused(game, ann):
    with pytest.raises(Refused, match=r"U\+D83C"):
        send_message(game.pk, ann, "\ud83c")
    Player.objects.update(is_active=False)
    with pytest.raises(Refused, match="suspended"):
        send_message(game.pk, Player.objects.get(pk=ann.pk), "hello")


@pytest.mark.django_db(transaction=True)
def test_a_double_send_is_one_message_but_a_player_may_repeat_themselves(game, ann):
    first, second = run_concurrently(*[lambda: send_message(game.pk, ann, "ha")] * 2)
    assert first == second
    send_message(game.pk, ann, "ha", after=first.number)
    assert read_by(ann, game) == ["ha", "ha"]


def test_a_flood_waits_a_minute_and_older_messages_are_a_link_away(game, ann, signed_in):
    for n in range(MAX_MESSAGES_PER_MINUTE):
        send_message(game.pk, ann, str(n))
    with pytest.raises(Refused, match="a minute"):
        send_message(game.pk, ann, "more")
    Message.objects.update(sent_at=F("sent_at") - timedelta(minutes=1))
    send_message(game.pk, ann, "more")

    reader = signed_in(ann)
    newest = reader.get(game.get_absolute_url())
    older = reader.get(links(newest)["Older messages"])
    assert len(lines(newest)) == PAGE_LENGTH
    assert lines(older) + lines(newest) == [*map(str, range(MAX_MESSAGES_PER_MINUTE)), "more"]
    for spoilt in ("x", "-1", "9" * 30):
        assert lines(reader.get(address(game), {"before": spoilt})) == lines(newest)


def test_spectators_read_only_what_is_said_while_all_have_it_open(
    game, ann, bob, signed_in, client
):
    def overheard():
        return lines(client.get(game.get_absolute_url()))

    signed_in(ann).post(address(game), {"spectators": "allow"})
    send_message(game.pk, ann, "private")
    open_up(game, bob)
    send_message(game.pk, ann, "public")
    assert overheard() == ["public"]
    signed_in(bob).post(address(game), {"spectators": "refuse"})
    send_message(game.pk, ann, "private again")
    assert overheard() == []
    open_up(game, bob)
    assert overheard() == []
    assert len(read_by(bob, game)) == 3


def test_a_teams_talk_reaches_no_rival_referee_or_spectator(
    ann, bob, cy, dee, make_player, signed_in
):
    referee, spectator = make_player("Ref"), make_player("Fan")
    game = seated([ann, bob, cy, dee, referee], "fifth-wheel")
    open_up(game, ann, bob, cy, dee, referee)
    others = (bob, dee, referee, spectator)
    stamps = [ChatPanel(game, each).stamp for each in others]
    talking = signed_in(ann)
    talking.post(address(game), {"text": "psst", "to": "team"})
    assert read_by(cy, game) == ["psst"]
    assert [read_by(each, game) for each in others] == [[]] * 4
    assert [ChatPanel(game, each).stamp for each in others] == stamps
    assert 'value="team" checked' in talking.get(address(game)).text
    with pytest.raises(Refused, match="no team-mate"):
        send_message(game.pk, referee, "psst", to_team=True)


def test_a_newcomer_reads_the_greeting_but_not_what_was_said_to_another(ann, bob, cy):
    game = forming([ann, None, None], "chaos")
    send_message(game.pk, ann, "welcome")
    assert read_by(bob, game) == []
    take_seat(game.pk, bob, button("Avis"))
    send_message(game.pk, ann, "between us")
    leave(game.pk, bob)
    take_seat(game.pk, cy, button("Avis"))
    send_message(game.pk, cy, "hello")
    assert read_by(cy, game) == ["welcome", "hello"]
    assert read_by(bob, game) == ["between us"]


def test_a_player_who_changes_sides_reads_neither_teams_past(ann, bob, cy, dee):
    game = forming([ann, bob, cy, dee], "tag-team")
    send_message(game.pk, ann, "ours", to_team=True)
    send_message(game.pk, bob, "theirs", to_team=True)
    leave(game.pk, cy)
    invite(game.pk, ann, 3, cy)
    assert read_by(cy, game) == []


def test_a_host_with_no_seat_talks_only_until_play_begins(ann, bob, cy, dee):
    started, withdrawn = (forming([ann, bob, cy], "chaos") for _ in range(2))
    for game in (started, withdrawn):
        leave(game.pk, ann)
    withdraw(withdrawn.pk, ann)
    send_message(withdrawn.pk, ann, "sorry")
    send_message(started.pk, ann, "have fun")
    for player in (bob, cy, dee):
        take_seat(started.pk, player, button("Avis"))
    send_message(started.pk, bob, "thanks")
    assert read_by(ann, started) == ["have fun"]
    with pytest.raises(Refused):
        send_message(started.pk, ann, "me again")


def test_a_block_silently_parts_two_players_and_keeps_the_evidence(ann, bob, cy):
    game = seated([ann, bob, cy], "chaos")
    send_message(game.pk, ann, "hello")
    send_message(game.pk, bob, "rude")
    block = Block.objects.create(player=ann, blocked=bob)
    send_message(game.pk, bob, "ruder")
    send_message(game.pk, ann, "anyway")
    assert read_by(ann, game) == ["hello", "anyway"]
    assert read_by(bob, game) == ["hello", "rude", "ruder"]
    assert read_by(cy, game) == ["hello", "rude", "ruder", "anyway"]
    assert [message.text for message in reportable_messages(bob, ann)] == ["rude"]
    block.delete()
    assert read_by(ann, game) == ["hello", "rude", "anyway"]


def test_a_report_quotes_a_teams_talk_only_once_the_game_is_over(ann, bob, cy, dee):
    game = seated([ann, bob, cy, dee], "tag-team")
    message = send_message(game.pk, ann, "psst", to_team=True)
    assert not reportable_messages(ann, cy)
    Game.objects.update(status=Game.Status.FINISHED)
    assert (list(reportable_messages(ann, cy)), list(reportable_messages(ann, bob))) == (
        [message],
        [],
    )


def test_a_message_is_unread_until_it_is_marked_or_answered(game, ann, bob, signed_in):
    def unread():
        return [message.text for message in ChatPanel(game, bob).unread]

    first, second, _ = (send_message(game.pk, ann, each) for each in "abc")
    reader = signed_in(bob)
    assert "Mark 3 as read" in reader.get(game.get_absolute_url()).text
    for message in (second, first):
        reader.post(address(game), {"read": message.number})
        assert unread() == ["c"]
    send_message(game.pk, bob, "yes", after=ChatPanel(game, bob).last_number)
    assert unread() == []


def test_the_panel_costs_one_query_in_silence_and_then_two(
    game, ann, bob, django_assert_num_queries
):
    game = fresh(game)
    with django_assert_num_queries(1):
        assert ChatPanel(game, ann).stamp
    for player in (ann, bob):
        send_message(game.pk, player, "hello")
    with django_assert_num_queries(2):
        assert [each.author.username for each in ChatPanel(game, ann).unread] == ["Bob"]


def test_staff_cannot_read_chat_in_the_admin(game, ann, make_player, signed_in):
    send_message(game.pk, ann, "for your ears only")
    staff = signed_in(make_player("Boss", staff=True))
    assert staff.get("/admin/games/message/").status_code == 404
    for page in (f"games/game/{game.pk}/change/", f"accounts/player/{ann.pk}/delete/"):
        assert "your ears" not in staff.get(f"/admin/{page}").text
