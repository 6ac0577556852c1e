"""Confirmations, resets and security notices, on their way through the outbox."""

import re
from datetime import timedelta

import pytest
from django.contrib import admin
from django.test import Client

from accounts.actions import set_password
from accounts.models import Player
from infra.jobs import triggers
from notifications import outbox, personal_data
from notifications.models import AccountMail, Mail, Preferences
from tests.support.games import challenge
from tests.support.mail_fixtures import part, prefer, to
from tests.support.page_reading import words
from tests.support.players import PASSWORD, give_password
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db

ACCOUNT = "/accounts/email/"
REFUSED = "was refused, so it did not arrive"


def ask_for_reset(player):
    assert Client().post("/accounts/password/reset/", {"email": player.email}).status_code == 302


def sign_up(client):
    fields = {"username": "Dot", "email": "dot@example.com", "password1": PASSWORD}
    client.post("/accounts/signup/", fields)


def move_to(client, player, address):
    client.force_login(player)
    give_password(client)
    client.post(ACCOUNT, {"action_add": "", "email": address})


def path_in(mail):
    return re.search(r"^https://dice.example(\S+)$", part(mail), re.MULTILINE)[1]


def test_a_reset_is_queued_and_then_sent_with_no_hold_and_erased(post, smtp, ann, client):
    prefer(ann, quiet_from=11, quiet_until=14, bounced_at=post.now)
    ask_for_reset(ann)
    assert smtp.connections == 0
    [mail] = post.after(0)
    assert mail["Auto-Submitted"] == "auto-generated"
    assert mail["Message-ID"] == f"<{Mail.objects.get().key}@localhost>"
    assert "New password again" in words(client.get(path_in(mail), follow=True))
    assert not AccountMail.objects.exists()


def test_a_worker_is_prompted_on_commit(ann, monkeypatch, django_capture_on_commit_callbacks):
    published = []
    monkeypatch.setattr(triggers.current_app, "send_task", lambda task, **_: published.append(task))
    with django_capture_on_commit_callbacks(execute=True):
        ask_for_reset(ann)
    assert wait_until(lambda: "notifications.send_due" in published)


def test_a_greylisted_confirmation_arrives_later(post, smtp, client):
    smtp.refusals["dot@example.com"] = "450 4.2.0 Greylisted"
    sign_up(client)
    assert post.after(0) == []
    smtp.refusals.clear()
    [mail] = post.after(5)
    client.post(path_in(mail))
    assert Player.objects.get(username="Dot").email_confirmed


def test_it_goes_before_game_mail_and_cuts_a_long_pause_short(post, smtp, ann, bob):
    challenge(ann, bob)
    smtp.stop()
    for _ in range(10):
        post.after(minutes=15)
    smtp.start()
    ask_for_reset(ann)
    assert post.after(59) == []
    assert [mail["To"] for mail in post.after(1)] == [ann.email, bob.email]


def test_a_waiting_link_is_not_in_the_admin_or_the_export(post, ann):
    ask_for_reset(ann)
    key = AccountMail.objects.get().link_key
    assert key in AccountMail.objects.get().text
    assert not admin.site.is_registered(AccountMail)
    assert key not in str([personal_data.export(ann), *Mail.objects.values()])


@pytest.mark.parametrize(
    "end",
    [
        lambda player: set_password(player, "a different one"),
        lambda player: Player.objects.update(email="elsewhere@example.com"),
        lambda player: Player.objects.update(is_active=False, is_deleted=True),
        lambda player: personal_data.forget(player, "Ann"),
    ],
)
def test_a_reset_link_that_has_ended_is_not_sent(post, ann, end):
    ask_for_reset(ann)
    end(ann)
    assert post.after(0) == []
    assert not AccountMail.objects.exists()


def test_a_new_password_stops_the_link_of_a_move_but_not_the_warning(post, ann, client):
    move_to(client, ann, "thief@example.com")
    assert AccountMail.objects.count() == 2
    set_password(Player.objects.get(), "a different one")
    assert to(post.after(0)) == ["ann"]


def test_what_the_server_never_takes_is_erased(post, smtp, ann):
    smtp.stop()
    ask_for_reset(ann)
    outbox.prune()
    assert AccountMail.objects.exists()
    Mail.objects.update(created_at=post.now - timedelta(days=4))
    outbox.prune()
    assert (AccountMail.objects.count(), Mail.objects.get().due_at) == (0, None)


def test_a_mistyped_address_is_reported_until_it_is_put_right(post, smtp, client):
    smtp.refusals["dot@example.com"] = "550 5.1.1 Unknown"
    sign_up(client)
    post.after(0)
    assert REFUSED in words(client.get("/"))
    assert not AccountMail.objects.exists()
    page = give_password(client).post(
        ACCOUNT, {"action_add": "", "email": "dot@example.org"}, follow=True
    )
    assert "refused" not in words(page)


def test_a_refused_new_address_stops_no_mail_to_the_old(post, smtp, ann, client):
    smtp.refusals["slip@example.com"] = "550 5.1.1 Unknown"
    move_to(client, ann, "slip@example.com")
    assert to(post.after(0)) == ["ann"]
    assert Preferences.objects.get().bounced_at is None
    assert REFUSED in words(client.get("/"))
    assert REFUSED not in words(client.post(ACCOUNT, {"action_remove": ""}, follow=True))
