"""Sending Web Push messages, and turning devices on and off."""

import json

import pytest
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid

from notifications import web_push
from notifications.models import Device, Notice
from tests.support.fake_push_service import Subscription, push_service
from tests.support.page_reading import words

TURN = Notice(kind="turn", headline="Your turn against Bob", url="/games/7/")


@pytest.fixture
def service(settings):
    with push_service() as service:
        settings.BUTTONMEN_PUSH_SERVICES = [service.origin]
        yield service


@pytest.fixture
def subscribe(service, signed_in, ann):
    def turn_on(client=None):
        subscription = service.subscribe()
        response = (client or signed_in(ann)).post(reverse("push_on"), subscription.fields)
        assert response.status_code == 200
        return subscription

    return turn_on


def test_each_of_a_players_devices_can_decrypt_the_notice(ann, bob, subscribe, signed_in):
    phone, laptop, bobs = subscribe(), subscribe(), subscribe(signed_in(bob))
    web_push.send(ann, [TURN])
    message = {"title": "Button Men", "body": "Your turn against Bob", "url": "/games/7/"}
    assert phone.messages == laptop.messages == [message]
    assert bobs.messages == []


def test_a_push_lasts_a_day_and_is_signed_with_the_key_on_the_page(
    ann, service, subscribe, signed_in, settings
):
    settings.DEFAULT_FROM_EMAIL = "Club <play@club.example.org>"
    phone = subscribe()
    web_push.send(ann, [TURN])
    [(headers, _)] = phone.requests
    token, key = headers["Authorization"].removeprefix("vapid t=").split(",k=")
    claims = json.loads(urlsafe_base64_decode(token.split(".")[1]))
    assert headers["TTL"] == "86400"
    assert Vapid.verify(headers["Authorization"])
    assert (claims["aud"], claims["sub"]) == (service.origin, "mailto:play@club.example.org")
    assert f'data-key="{key}"' in signed_in(ann).get(reverse("notice_preferences")).text


@pytest.mark.parametrize(
    ("sender", "site", "contact"),
    [
        ("buttonmen@localhost", "https://dice.example.org:8443", "https://dice.example.org"),
        ("play@club.local", "https://dice.example.org", "https://dice.example.org"),
        ("buttonmen@localhost", "https://10.0.0.5", "mailto:buttonmen@example.org"),
        ("play@clubhouse", "http://localhost:8000", "mailto:buttonmen@example.org"),
    ],
)
def test_the_contact_always_has_a_public_domain(ann, subscribe, settings, sender, site, contact):
    phone = subscribe()
    settings.DEFAULT_FROM_EMAIL, settings.SITE_URL = sender, site
    web_push.send(ann, [TURN])
    [(headers, _)] = phone.requests
    assert (
        json.loads(urlsafe_base64_decode(headers["Authorization"].split(".")[1]))["sub"] == contact
    )


def test_only_a_game_that_may_be_waiting_wakes_the_phone(ann, subscribe):
    phone = subscribe()
    for kind, game in [
        ("turn", 7),
        ("deadline", 7),
        ("tournament", 7),
        ("end", 7),
        ("tournament", None),
    ]:
        web_push.send(ann, [Notice(kind=kind, game_id=game, headline="News", url="/")])
    assert [headers["Urgency"] for headers, _ in phone.requests] == ["high"] * 3 + ["normal"] * 2


def test_the_log_has_the_reason_for_a_refusal_but_not_the_endpoint(ann, subscribe, caplog):
    phone = subscribe()
    phone.status, phone.reply = 403, f'{{"reason":"BadJwtToken"}}\n{phone.endpoint}'
    web_push.send(ann, [TURN])
    assert "BadJwtToken" in caplog.text
    assert phone.endpoint.rpartition("/")[2] not in caplog.text


def test_news_of_many_games_is_one_message_that_any_service_would_take(ann, subscribe):
    phone = subscribe()
    web_push.send(ann, [Notice(headline="🎲" * 500, url=f"/games/{n}/") for n in range(30)])
    [message] = phone.messages
    assert (message["title"], message["url"]) == ("News of your games and tournaments", "/")
    assert len(phone.requests[0][1]) <= 4096


@pytest.mark.parametrize(("status", "left"), [(404, 1), (410, 1), (429, 2), (500, 2), (None, 2)])
def test_only_a_subscription_that_is_gone_is_dropped(ann, subscribe, status, left):
    failing, working = subscribe(), subscribe()
    failing.status = status
    web_push.send(ann, [TURN])
    assert (ann.devices.count(), len(working.messages)) == (left, 1)


def test_a_redirect_is_not_followed(ann, service, subscribe):
    phone, elsewhere = subscribe(), service.subscribe()
    phone.status, phone.reply_headers = 307, {"Location": elsewhere.endpoint}
    web_push.send(ann, [TURN])
    assert (len(phone.requests), elsewhere.requests) == (1, [])


def test_a_service_taken_off_the_list_is_sent_nothing(ann, subscribe, settings):
    phone = subscribe()
    settings.BUTTONMEN_PUSH_SERVICES = []
    web_push.send(ann, [TURN])
    assert phone.requests == []


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc:DEF-1_2", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2Bb", True),
        ("http://fcm.googleapis.com/abc", False),
        ("https://fcm.googleapis.com:8443/abc", False),
        ("https://fcm.googleapis.com.example.org/abc", False),
        ("https://fcm.googleapis.com@example.org/abc", False),
        ("https://example.org/.push.apple.com/abc", False),
        ("https://example.org\\.push.apple.com/abc", False),
        ("https://example.org#.push.apple.com/abc", False),
        ("https://notpush.apple.com/abc", False),
        ("https://web.push.apple.com/abc\n", False),
        ("", False),
    ],
)
def test_only_the_browsers_own_services_are_known(endpoint, is_known):
    assert web_push.is_known_service(endpoint) == is_known


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"endpoint": "https://push.example.org/1"}, "does not know your browser's push service"),
        ({"endpoint": "x" * 2001}, "at most 2000 characters"),
        ({"p256dh": "B" + "A" * 86}, "keys that cannot be used"),
        ({"auth": "short"}, "keys that cannot be used"),
    ],
)
def test_a_bad_subscription_is_refused_with_the_reason(ann, signed_in, service, fault, reason):
    response = signed_in(ann).post(reverse("push_on"), service.subscribe().fields | fault)
    assert reason in response.json()["refusal"]
    assert not Device.objects.exists()


def test_a_visitor_cannot_subscribe(db, client):
    response = client.post(reverse("push_on"), Subscription("https://example.org/").fields)
    assert response.url.startswith(reverse("account_login"))


def test_past_the_limit_the_oldest_device_makes_way(ann, subscribe):
    _, *newer = (subscribe().endpoint for _ in range(web_push.MAX_DEVICES + 1))
    assert {device.endpoint for device in ann.devices.all()} == set(newer)


def test_a_shared_browser_belongs_to_whoever_turned_it_on_last(bob, subscribe, signed_in):
    signed_in(bob).post(reverse("push_on"), subscribe().fields)
    assert Device.objects.get().player == bob


def test_signing_out_silences_that_device_alone(ann, subscribe, signed_in):
    phone, library = subscribe(), signed_in(ann)
    subscribe(library)
    library.post(reverse("account_logout"))
    assert ann.devices.get().endpoint == phone.endpoint


def test_a_player_turns_off_one_device_or_all_but_only_their_own(ann, bob, subscribe, signed_in):
    subscribe(), subscribe(), subscribe()
    first = {"device": ann.devices.first().pk}
    signed_in(bob).post(reverse("push_off"), first)
    signed_in(bob).post(reverse("push_off"))
    assert ann.devices.count() == 3
    assert "On for 2 devices" in words(signed_in(ann).post(reverse("push_off"), first, follow=True))
    signed_in(ann).post(reverse("push_off"))
    assert not ann.devices.exists()
