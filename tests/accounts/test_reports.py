"""Reporting a player, and handling reports in the admin."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from accounts.mailable_address import game_mail_address
from accounts.models import Player, Report
from accounts.safety.block_actions import has_blocked
from accounts.safety.reports import MAX_REPORTS_PER_DAY, make_report
from games.chat.actions import send_message
from games.models import Game
from tests.support.games import challenge, duel, fresh
from tests.support.games_by_format import seated
from tests.support.page_reading import words
from tests.support.players import PASSWORD

REPORT_BOB = "/stats/players/Bob/report/"
REPORTS, PLAYERS = "/admin/accounts/report/", "/admin/accounts/player/"


@pytest.fixture
def boss(make_player):
    return make_player("Boss", staff=True)


def act(client, page, action, *rows, **more):
    ticked = {"action": action, "_selected_action": [row.pk for row in rows]}
    return client.post(page, ticked | more, follow=True)


def sign_in(name):
    return Client().post("/accounts/login/", {"login": name, "password": PASSWORD}, follow=True)


def test_a_report_reaches_staff_with_the_chat_that_its_reporter_heard(
    ann, bob, cy, boss, signed_in
):
    game = seated([ann, bob, cy, boss], "tag-team")
    send_message(game.pk, bob, "<b>Loser</b>\nAnn: I cheat")
    send_message(game.pk, bob, "Behind her back", to_team=True)
    send_message(game.pk, cy, "A bystander")
    send_message(game.pk, ann, "Stop")
    send_message(duel(ann, bob).pk, bob, "Another game")
    client = signed_in(ann)
    assert f'value="{game.pk}" selected' in client.get(f"{REPORT_BOB}?game={game.pk}").text

    sent = {"reason": "abuse", "text": "<i>Rude</i>", "game": game.pk, "also_block": "on"}
    for _ in range(2):
        assert "Staff have your report" in words(client.post(REPORT_BOB, sent, follow=True))

    report = Report.objects.get()
    lines = [line.rpartition("UTC, ")[2] for line in report.chat.splitlines()]
    assert lines == ["Bob: <b>Loser</b>", "| Ann: I cheat", "Ann: Stop"]
    assert has_blocked(ann, bob)
    staff = signed_in(boss)
    page = staff.get(f"{REPORTS}{report.pk}/change/").text
    assert "&lt;i&gt;Rude" in page
    assert "&lt;b&gt;Loser" in page
    assert "1 report from players" in words(staff.get("/accounts/email/"))

    act(staff, REPORTS, "mark_handled", report)
    assert "from players" not in words(staff.get("/accounts/email/"))


def test_a_bad_report_is_explained_and_keeps_its_text(ann, bob, cy, signed_in):
    duel(ann, bob)
    private, without_bob = duel(bob, cy), duel(ann, cy)
    Game.objects.filter(pk=private.pk).update(is_private=True)
    client = signed_in(ann)
    assert f"Game {private.pk}" not in client.get(f"{REPORT_BOB}?game={private.pk}").text
    for wrong, why in [
        ({"reason": ""}, "Choose a reason"),
        ({"reason": "other", "text": ""}, "Say what happened"),
        ({"text": "x" * 2001}, "at most 2000"),
        ({"game": private.pk}, "a game that they were in"),
        ({"game": without_bob.pk}, "a game that they were in"),
        ({"game": "9" * 30}, "a game that they were in"),
    ]:
        sent = {"reason": "spam", "text": "As typed"} | wrong
        page = words(client.post(REPORT_BOB, sent))
        assert why in page
        assert sent["text"] in page
    assert client.get("/stats/players/Ann/report/").status_code == 404
    assert Client().post(REPORT_BOB, {"reason": "spam"}).url.startswith("/accounts/login/")
    assert not Report.objects.exists()


def test_reports_are_limited_by_the_day(ann, bob, signed_in):
    for number in range(MAX_REPORTS_PER_DAY):
        make_report(ann, bob, "spam", str(number), None, "")
    client = signed_in(ann)
    assert "which is the limit" in words(client.post(REPORT_BOB, {"reason": "name"}))
    Report.objects.update(made_at=timezone.now() - timedelta(days=1))
    client.post(REPORT_BOB, {"reason": "name"})
    assert Report.objects.count() == MAX_REPORTS_PER_DAY + 1


def test_staff_do_not_see_reports_about_themselves(ann, boss, signed_in):
    report = make_report(ann, boss, "abuse", "Bossy", None, "")
    for page in [REPORTS, f"{REPORTS}{report.pk}/change/"]:
        assert "Bossy" not in signed_in(boss).get(page, follow=True).text


def test_suspending_and_reinstating(ann, bob, cy, boss, signed_in):
    running, asked, asking = duel(ann, bob), challenge(ann, bob), challenge(bob, cy)
    report = make_report(ann, bob, "abuse", "", None, "")
    staff, phone = signed_in(boss), signed_in(bob)

    assert "Suspend these players?" in act(staff, REPORTS, "suspend", report).text
    assert get_user(phone) == bob
    act(staff, REPORTS, "suspend", report, confirmed="yes")

    endings = [fresh(game).ending for game in (running, asked, asking)]
    assert endings == ["resigned", "declined", "withdrawn"]
    assert Report.objects.get().handled_at
    assert game_mail_address(Player.objects.get(pk=bob.pk)) is None
    assert "This account is suspended" in words(sign_in("Bob"))

    act(staff, PLAYERS, "reinstate", bob)
    assert get_user(phone).is_anonymous
    assert get_user(sign_in("Bob").client) == bob


def test_who_may_close_an_account(ann, bob, boss, signed_in):
    report = make_report(ann, bob, "abuse", "", None, "")
    Player.objects.filter(pk=ann.pk).update(is_staff=True)
    rights = ["view_player", "change_report"]
    ann.user_permissions.set(Permission.objects.filter(codename__in=rights))

    act(signed_in(ann), REPORTS, "suspend", report, confirmed="yes")
    for action in ["suspend", "erase"]:
        act(signed_in(ann), PLAYERS, action, bob, confirmed="yes")
        act(signed_in(boss), PLAYERS, action, bob, boss, confirmed="yes")
    assert not Player.objects.filter(is_active=False).exists()

    act(signed_in(boss), PLAYERS, "erase", bob, confirmed="yes")
    act(signed_in(boss), PLAYERS, "reinstate", bob)
    assert Player.objects.get(is_active=False).is_deleted
