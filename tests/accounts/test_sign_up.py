"""Signing up."""

import html
import re

import pytest
from django.contrib.auth import get_user
from django.template.loader import render_to_string
from django.test import Client

from accounts.forms import SignUpForm
from accounts.mailable_address import game_mail_address
from accounts.models import Player
from tests.support.players import PASSWORD

BANNER = "confirm your email address"


def test_without_a_mail_server_a_new_player_is_ready_at_once(sign_up, client, mailoutbox):
    page = sign_up(username="Big-Al_2", email="Al@Example.com")
    player = get_user(client)
    assert (player.username, game_mail_address(player)) == ("Big-Al_2", "al@example.com")
    assert BANNER not in page.text
    assert mailoutbox == []


def test_with_a_mail_server_game_mail_waits_for_the_link(sign_up, client, link_sent_to):
    assert BANNER in sign_up().text
    assert game_mail_address(get_user(client)) is None

    link = link_sent_to("dot@example.com")
    assert "dot@example.com" in client.get(link).text
    assert game_mail_address(get_user(client)) is None, "a mail scanner's visit must not confirm"

    assert BANNER not in client.post(link, follow=True).text
    assert game_mail_address(get_user(client)) == "dot@example.com"
    assert "This link has been used" in client.post(link).text


def test_the_link_works_on_another_device_but_signs_nobody_in(sign_up, client, link_sent_to):
    sign_up()
    phone = Client()
    assert "is confirmed" in phone.post(link_sent_to("dot@example.com"), follow=True).text
    assert get_user(client).email_confirmed
    assert get_user(phone).is_anonymous


def test_a_player_from_before_the_mail_server_signs_in_and_is_asked_to_confirm(make_player, mail):
    player = make_player("Dot", confirmed=False)
    page = Client().post("/accounts/login/", {"login": "Dot", "password": PASSWORD}, follow=True)
    assert BANNER in page.text
    assert game_mail_address(player) is None


def test_the_banner_costs_no_query(make_player, mail, rf, django_assert_num_queries):
    request = rf.get("/")
    request.user = make_player("Dot", confirmed=False)
    with django_assert_num_queries(0):
        assert BANNER in render_to_string("accounts/confirm_banner.html", request=request)


@pytest.mark.parametrize(
    ("field", "typed", "complaint"),
    [
        ("username", "aNN", "Another player has that name"),
        ("username", "Big Al", "only the letters A to Z"),
        ("username", "Zoë", "only the letters A to Z"),
        ("username", "a@example.com", "only the letters A to Z"),
        ("username", "a" * 26, "at most 25 characters"),
        ("username", "a\0b", "Null characters"),
        ("email", "ANN@example.com", "Another player has that email"),
        ("email", "a@example.com\nBcc: b@example.com", "valid email"),
        ("email", "a" * 243 + "@example.com", "at most 254 characters"),
        ("email", "a\0@example.com", "Null characters"),
        ("password1", "short", "at least 8 characters"),
        ("password1", "password", "too common"),
        ("password1", "p" * 100_000, "at most 256 characters"),
        ("password1", "brass\0knuckles", "Null characters"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_bad_input_is_explained_beside_its_field(ann, sign_up, field, typed, complaint):
    page = sign_up(**{field: typed})
    assert list(page.context["form"].errors) == [field]
    assert complaint in page.text
    assert 'value="Dot"' in page.text or 'value="dot@example.com"' in page.text
    assert Player.objects.count() == 1


def test_a_name_taken_while_the_form_is_being_saved_is_explained(sign_up, make_player, monkeypatch):
    save = SignUpForm.save

    def lose_the_race(form, request):
        make_player("DOT")
        return save(form, request)

    monkeypatch.setattr(SignUpForm, "save", lose_the_race)
    assert "Another player has that name" in sign_up(email="other@example.com").text
    assert Player.objects.count() == 1


def test_a_visitor_sent_to_sign_in_can_sign_up_and_arrive_where_they_were_going(client, sign_up):
    door = client.get("/accounts/email/?from=mail", follow=True)
    sign_up_url = re.search(r'href="([^"]+)">Sign up</a> and', door.text)[1]
    form = client.get(html.unescape(sign_up_url))
    destination = re.search(r'name="next" value="([^"]+)"', form.text)[1]
    assert sign_up(next=destination).redirect_chain == [("/accounts/email/?from=mail", 302)]
