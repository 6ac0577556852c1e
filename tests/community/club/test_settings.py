"""A club's name and pages, and who may sign up and look."""

import time

import pytest
from django.db import OperationalError, connection
from django.test import Client

from accounts import current_club
from accounts.models import Club, Player
from community.club.actions import save_settings
from tests.support.games import challenge, duel
from tests.support.page_reading import words
from tests.support.players import PASSWORD

SETTINGS, SIGN_UP = "/club/settings/", "/accounts/signup/"
CHOSEN = {"name": "Dice Night", "sign_up": "open", "visitors_may_look": "on", "revision": 0}
NEWCOMER = {"username": "Eve", "email": "eve@example.com", "password1": PASSWORD}


@pytest.fixture
def admin(make_player, signed_in):
    return signed_in(make_player("Dee", staff=True))


def test_the_name_welcome_and_written_pages_are_shown(admin, client):
    assert client.get("/club/conduct/").status_code == 404
    admin.post(SETTINGS, CHOSEN | {"conduct": "Be kind.", "welcome": "We meet on Fridays."})

    front = client.get("/")
    assert "· Dice Night</title>" in front.text
    assert "Welcome to Dice Night We meet on Fridays." in words(front)
    assert '"/club/conduct/"' in front.text
    assert "/club/privacy/" not in front.text
    assert "Be kind." in words(client.get("/club/conduct/"))
    assert "read our code of conduct" in words(client.get(SIGN_UP))


def test_the_name_stays_in_the_title_when_a_game_is_redrawn(ann, bob, client):
    save_settings({"name": "Dice Night"}, 0)
    table = duel(ann, bob).get_absolute_url()
    for path in (table, challenge(ann, bob).get_absolute_url(), f"{table}replay/"):
        page = client.get(path, headers={"HX-Request": "true", "HX-Target": "live"}, follow=True)
        assert "· Dice Night</title>" in page.text
        assert "· Button Men</title>" not in page.text
    assert "Forum · Dice Night" in client.get("/forum/feed.atom").text


def test_a_text_is_kept_whole_when_it_is_too_long_and_line_breaks_count_once(admin):
    refused = admin.post(SETTINGS, CHOSEN | {"welcome": "w" * 2001, "contact": "Ring the bell"})
    assert "at most 2000 characters (it has 2001)" in words(refused)
    assert "w" * 2001 in refused.text
    assert "Ring the bell" in refused.text
    assert not Club.objects.exists()

    admin.post(SETTINGS, CHOSEN | {"welcome": "w\r\n" * 1000})
    assert Club.objects.get().welcome.count("w\n") == 999


def test_an_old_tab_does_not_reopen_a_closed_club_but_a_second_tap_is_harmless(admin):
    closing = CHOSEN | {"sign_up": "closed"}
    assert [admin.post(SETTINGS, closing).status_code for _ in range(2)] == [302, 302]

    stale = admin.post(SETTINGS, CHOSEN | {"contact": "Ring the bell"})
    assert "changed after you opened this page" in words(stale)
    assert "Ring the bell" in stale.text
    assert 'name="revision" value="1"' in stale.text
    assert Club.objects.get().sign_up == "closed"


@pytest.mark.parametrize("code", ["", "abc", "- - - - - - - -"])
def test_signing_up_by_code_needs_a_code_that_is_hard_to_guess(admin, code):
    refused = admin.post(SETTINGS, CHOSEN | {"sign_up": "code", "invitation_code": code})
    assert "at least 8 letters and digits" in words(refused)


def test_a_closed_club_takes_no_player_and_no_guest(client, db):
    save_settings({"sign_up": "closed"}, 0)
    assert "Sign-up is closed" in words(client.post(SIGN_UP, NEWCOMER))
    front = words(client.get("/"))
    assert ("Play now" in front, "Sign in and play" in front) == (False, True)
    client.post("/play/")
    assert not Player.objects.filter(level="").exists()


def test_a_code_is_needed_and_without_it_nothing_tells_who_is_a_member(client, ann):
    save_settings({"sign_up": "code", "invitation_code": "Friday Dice 56"}, 0)
    for typed in ({}, {"code": "friday"}):
        refused = client.post(SIGN_UP, NEWCOMER | typed | {"username": "Ann", "email": ann.email})
        assert list(refused.context["form"].errors) == ["code"]
        client.post(SIGN_UP, NEWCOMER | typed)
    assert not Player.objects.named("Eve")

    client.post(SIGN_UP, NEWCOMER | {"code": " friday-dice56 "})
    assert Player.objects.named("Eve")


def test_the_invitation_link_fills_in_the_code(admin, client):
    save_settings({"sign_up": "code", "invitation_code": "Friday & Dice"}, 0)
    link = "/club/join/?code=Friday+%26+Dice"
    assert link in admin.get(SETTINGS).text
    assert 'value="Friday &amp; Dice"' in client.get(link, follow=True).text
    assert "Friday" not in Client().get(SIGN_UP).text


def test_a_visitor_to_a_members_site_is_welcomed_and_signs_in_to_the_page_they_wanted(client, ann):
    save_settings({"visitors_may_look": False, "welcome": "We meet on Fridays."}, 0)
    page = client.get("/buttons/", follow=True)
    assert "We meet on Fridays. Only members can see this site." in words(page)
    address = page.redirect_chain[-1][0]
    assert client.post(address, {"login": "Ann", "password": PASSWORD}).url == "/buttons/"


def test_another_process_follows_a_change_and_keeps_it_through_an_outage(db, monkeypatch):
    monkeypatch.setattr(current_club, "MAX_AGE", 5)
    Club.objects.create(visitors_may_look=False)
    now = time.monotonic()
    monkeypatch.setattr(current_club, "_read_at", now)
    monkeypatch.setattr(time, "monotonic", lambda: now + 4)
    assert current_club.club().visitors_may_look
    monkeypatch.setattr(time, "monotonic", lambda: now + 6)
    assert not current_club.club().visitors_may_look

    def fail(*args):
        raise OperationalError

    monkeypatch.setattr(time, "monotonic", lambda: now + 60)
    with connection.execute_wrapper(fail):
        assert not current_club.club().visitors_may_look
