"""Signing in, and the limits on wrong passwords."""

import subprocess
import sys

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import Player
from tests.support.players import PASSWORD
from tests.support.server import ROOT, environment

THROTTLED = "Too many wrong passwords"


def sign_in(client, login, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": login, "password": password, **more})


@pytest.mark.parametrize("login", ["Ann", "aNN", " ann ", "ann@example.com", "ANN@Example.com"])
def test_a_player_signs_in_by_name_or_address_in_any_letter_case(client, ann, login):
    sign_in(client, login)
    assert get_user(client) == ann


def test_a_player_stays_signed_in_for_a_year_or_until_signing_out(client, ann):
    assert sign_in(client, "Ann").cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    client.get("/accounts/logout/")
    assert get_user(client) == ann
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(("asked", "sent"), [("/stats/", "/stats/"), ("//example.org/", "/")])
def test_next_is_followed_only_within_the_site(client, ann, asked, sent):
    assert sign_in(client, "Ann", next=asked).url == sent


@pytest.mark.parametrize(
    ("login", "password", "complaint"),
    [
        ("Ann", "wrong", "That name and password do not match"),
        ("Nobody", PASSWORD, "That name and password do not match"),
        ("ann@example.com", "wrong", "That email address and password do not match"),
        ("Ann\0", PASSWORD, "Null characters"),
        ("Ann", "\0", "Null characters"),
        ("A" * 100_000, PASSWORD, "at most 254 characters"),
        ("Ann", "p" * 100_000, "at most 256 characters"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_failed_sign_in_says_why(client, ann, login, password, complaint):
    assert complaint in sign_in(client, login, password).text
    assert get_user(client).is_anonymous


def test_a_closed_account_cannot_sign_in(client, ann):
    Player.objects.update(is_active=False)
    assert "This account is suspended" in client.get(sign_in(client, "Ann").url).text
    assert get_user(client).is_anonymous


def test_ten_wrong_passwords_hold_up_that_name_and_no_other(client, ann, bob):
    for login in ["Ann", "aNN"] * 5:
        assert THROTTLED not in sign_in(client, login, "wrong").text
    assert THROTTLED in sign_in(client, "Ann").text
    sign_in(client, "Bob")
    assert get_user(client) == bob


def test_a_club_of_forty_signs_up_fumbles_and_signs_in_from_one_address(sign_up):
    for name in (f"member{number}" for number in range(40)):
        sign_up(Client(), username=name, email=f"{name}@example.com")
        phone = Client()
        sign_in(phone, name, "a slip")
        sign_in(phone, name, "another")
        sign_in(phone, name)
        assert get_user(phone).username == name


@pytest.mark.parametrize(("proxies", "neighbour_held_up"), [(1, False), (0, True)])
def test_only_a_proxy_is_believed_about_the_client(settings, ann, proxies, neighbour_held_up):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    for guess in range(101):
        guesser = Client(headers={"X-Forwarded-For": f"10.0.0.{guess}, 192.0.2.1"})
        page = sign_in(guesser, f"name{guess}", "wrong")
    assert THROTTLED in page.text
    neighbour = Client(headers={"X-Forwarded-For": "192.0.2.2"})
    assert (THROTTLED in sign_in(neighbour, "Ann").text) == neighbour_held_up


@pytest.mark.parametrize(("scheme", "proxies"), [("https", "1"), ("http", "0")])
def test_an_https_site_expects_a_proxy(scheme, proxies):
    code = "from buttonmen_site.settings import *; print(ALLAUTH_TRUSTED_PROXY_COUNT)"
    env = environment(SITE_URL=f"{scheme}://buttons.example.org")
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, cwd=ROOT, text=True)
    assert printed.strip() == proxies


def test_the_admin_has_no_door_of_its_own(client, make_player):
    make_player("Boss", staff=True)
    response = client.post("/admin/login/?next=/admin/", {"username": "Boss", "password": PASSWORD})
    assert response.url == "/accounts/login/?next=/admin/"
    assert get_user(client).is_anonymous
