"""Changing and resetting a password."""

import pytest
from django.contrib.auth import get_user

from accounts.actions import change_address
from tests.support.players import PASSWORD

NEW = {"password1": "a roll of nickels", "password2": "a roll of nickels"}


def ask_for_reset(client, email, **request):
    return client.post("/accounts/password/reset/", {"email": email}, follow=True, **request)


def test_changing_the_password_signs_out_other_devices(ann, signed_in):
    desk, phone = signed_in(ann), signed_in(ann)
    desk.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert get_user(desk).check_password(NEW["password1"])
    assert get_user(phone).is_anonymous


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"oldpassword": "wrong"}, "That is not your current password"),
        ({"password2": "a roll of dimes"}, "same password"),
        (dict.fromkeys(NEW, "p" * 257), "at most 256 characters"),
    ],
)
def test_a_bad_change_keeps_the_old_password(ann, signed_in, typed, complaint):
    client = signed_in(ann)
    page = client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW, **typed})
    assert complaint in page.text
    assert get_user(client).check_password(PASSWORD)


def test_a_reset_link_sets_the_password_and_signs_in_once(client, ann, link_sent_to):
    assert "on its way" in ask_for_reset(client, "ANN@example.com").text
    link = link_sent_to("ann@example.com")
    client.post(client.get(link).url, NEW)
    assert get_user(client).check_password(NEW["password1"])
    assert "This link has been used" in client.get(link).text


def test_a_reset_link_names_the_site_whatever_host_was_asked(client, ann, link_sent_to):
    ask_for_reset(client, "ann@example.com", headers={"Host": "localhost:1234"})
    assert link_sent_to("ann@example.com").startswith("/accounts/password/reset/key/")


@pytest.mark.parametrize("email", ["stranger@example.com", "slip@example.com"])
def test_only_a_players_own_address_is_sent_a_reset_link(client, ann, mail, email):
    change_address(ann, "slip@example.com")
    assert "If a player has that address" in ask_for_reset(client, email).text
    assert mail.messages == []


def test_without_a_mail_server_the_page_says_who_has_the_link(client, ann, mailoutbox):
    assert "went to whoever runs the server" in ask_for_reset(client, "ann@example.com").text
    assert [message.to for message in mailoutbox] == [["ann@example.com"]]


@pytest.mark.parametrize("key", ["1-junk", "1-set-password", "z" * 13 + "-x", "z" * 99 + "-%00"])
def test_a_mangled_reset_link_offers_a_new_one(client, ann, key):
    assert "Ask for a new one" in client.get(f"/accounts/password/reset/key/{key}/").text
