"""Confirming and changing a player's email address."""

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.mailable_address import game_mail_address
from tests.support.players import PASSWORD, give_password

ACCOUNT = "/accounts/email/"


def change(client, email):
    return client.post(ACCOUNT, {"email": email, "action_add": ""}, follow=True)


def signs_in(login):
    client = Client()
    client.post("/accounts/login/", {"login": login, "password": PASSWORD})
    return get_user(client).is_authenticated


@pytest.fixture
def client(signed_in, ann):
    return give_password(signed_in(ann))


def test_without_a_mail_server_a_new_address_takes_effect_at_once(client, mailoutbox):
    assert "Your address is now new@example.com" in change(client, "New@Example.com").text
    assert game_mail_address(get_user(client)) == "new@example.com"
    assert signs_in("new@example.com")
    assert not signs_in("ann@example.com")
    assert [message.to for message in mailoutbox] == [["ann@example.com"]]


def test_an_address_changed_without_a_mail_server_needs_confirming_later(client, settings):
    change(client, "new@example.com")
    settings.BUTTONMEN_SENDS_MAIL = True
    assert game_mail_address(get_user(client)) is None


def test_the_old_address_gets_the_mail_until_the_new_one_is_confirmed(client, link_sent_to):
    assert "Cancel the change" in change(client, "new@example.com").text
    assert game_mail_address(get_user(client)) == "ann@example.com"
    client.post(link_sent_to("new@example.com"))
    assert game_mail_address(get_user(client)) == "new@example.com"
    assert not signs_in("ann@example.com")


@pytest.mark.parametrize("button", ["action_remove", "action_add"])
def test_cancelling_or_replacing_a_change_spends_its_link(client, link_sent_to, button):
    change(client, "slip@example.com")
    client.post(ACCOUNT, {button: "", "email": "right@example.com"})
    client.post(link_sent_to("slip@example.com"))
    assert game_mail_address(get_user(client)) == "ann@example.com"


def test_an_address_mistyped_at_sign_up_can_be_put_right(sign_up, link_sent_to):
    dot = Client()
    sign_up(dot, email="slip@example.com")
    change(give_password(dot), "dot@example.com")
    dot.post(link_sent_to("slip@example.com"))
    assert game_mail_address(get_user(dot)) is None
    dot.post(link_sent_to("dot@example.com"))
    assert game_mail_address(get_user(dot)) == "dot@example.com"


def test_asking_for_an_address_does_not_keep_it_from_its_owner(client, sign_up, link_sent_to):
    change(client, "dot@example.com")
    link = link_sent_to("dot@example.com")
    dot = Client()
    sign_up(dot)
    assert get_user(dot).email == "dot@example.com"
    assert "Another player has that email" in client.post(link, follow=True).text
    assert game_mail_address(get_user(client)) == "ann@example.com"


def test_asking_again_at_once_sends_no_second_mail(client, mail):
    change(client, "new@example.com")
    assert "ask again in a minute" in client.post(ACCOUNT, {"action_send": ""}, follow=True).text
    assert [each["To"] for each in mail.messages] == ["ann@example.com", "new@example.com"]


def test_one_player_cannot_mail_strangers_without_end(client, mail):
    statuses = [change(client, f"{number}@example.com").status_code for number in range(21)]
    assert statuses == [200] * 20 + [429]


def test_a_mail_server_that_is_down_leaves_the_old_address_working(client, mail):
    mail.stop()
    change(client, "new@example.com")
    assert game_mail_address(get_user(client)) == "ann@example.com"


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("Ann@example.com", "That is your address already"),
        ("BOB@example.com", "Another player has that email"),
        ("", "required"),
        ("a\0@example.com", "Null characters"),
        ("a" * 243 + "@example.com", "at most 254 characters"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_bad_address_is_explained_and_changes_nothing(client, bob, typed, complaint):
    assert complaint in change(client, typed).text
    assert get_user(client).email == "ann@example.com"


def test_a_closed_account_gets_no_game_mail(ann):
    ann.is_active = False
    assert game_mail_address(ann) is None
