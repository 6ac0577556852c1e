"""How a guest is made, and how many."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db.models import F

from accounts.guests import creating
from accounts.models import GuestArrival, Player
from games.models import Game
from infra.rate_limits import DAY, RateLimit
from tests.support.games import run_concurrently
from tests.support.guests import Browser

pytestmark = pytest.mark.django_db


def guests():
    return Player.objects.filter(is_guest=True)


def test_a_guest_has_no_password_or_address_and_a_name_that_nobody_can_take():
    browser = Browser()
    browser.play()
    guest = browser.player
    assert (guest.is_guest, guest.has_usable_password(), guest.email) == (True, False, "")
    assert Browser().sign_up("Guest 654321").status_code == 200
    assert not Player.objects.filter(username="Guest 654321")


def test_a_crawler_makes_no_guest():
    crawler = Browser()
    assert crawler.get("/play/")["Location"] == "/"
    token = crawler.get("/accounts/login/").cookies["csrftoken"].value
    crawler.cookies.clear()
    assert crawler.post("/play/", {"csrfmiddlewaretoken": token}).status_code == 403
    assert not guests()


@pytest.mark.parametrize("got_the_first_answer", [True, False])
def test_a_double_tap_makes_one_guest_and_one_game(got_the_first_answer):
    browser = Browser()
    form = {"csrfmiddlewaretoken": browser.get("/accounts/login/").cookies["csrftoken"].value}
    before = deepcopy(browser.cookies)
    first = browser.post("/play/", form)
    if not got_the_first_answer:
        browser.cookies = before
    assert browser.post("/play/", form)["Location"] == first["Location"]
    assert (list(guests()), Game.objects.count()) == ([browser.player], 1)


def test_an_old_csrf_cookie_does_not_sign_in_as_the_guest():
    browser = Browser()
    first = browser.play().host
    GuestArrival.objects.update(arrived_at=F("arrived_at") - timedelta(minutes=1))
    del browser.cookies["sessionid"]
    assert browser.play().host != first


def test_each_network_has_a_limit_for_the_day(monkeypatch):
    monkeypatch.setattr(creating, "GUESTS_PER_NETWORK", RateLimit(2, DAY))
    Browser(REMOTE_ADDR="2001:db8::1").play()
    leaver = Browser(REMOTE_ADDR="2001:db8::2")
    leaver.play()
    leaver.send("/accounts/guest/")  # which gives nothing back

    late = Browser(REMOTE_ADDR="2001:db8::3")
    refused = late.send("/play/", follow=True)
    assert refused.redirect_chain == [("/accounts/signup/", 302)]
    assert "Too many guests have come from your network" in refused.text
    assert Browser(REMOTE_ADDR="2001:db8:0:1::1").play()

    GuestArrival.objects.update(arrived_at=F("arrived_at") - DAY)
    assert late.play()


def test_with_guests_off_a_visitor_is_asked_to_sign_up_and_a_guest_goes_on(settings):
    earlier = Browser()
    game = earlier.play()
    settings.BUTTONMEN_GUESTS = False
    assert "You need an account to play" in Browser().send("/play/", follow=True).text
    assert earlier.play() == game
    assert guests().count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_the_same_instant_make_one_guest_and_one_game():
    first, second = Browser(), Browser()
    first.get("/")
    second.cookies = deepcopy(first.cookies)
    games = run_concurrently(first.play, second.play)
    assert games == [Game.objects.get()] * 2
    assert first.player == second.player == guests().get()
