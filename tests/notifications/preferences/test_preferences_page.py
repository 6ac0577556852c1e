"""The page of notification preferences."""

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.actions import change_address, set_address
from notifications.models import Delivery, Notice, Preferences
from notifications.signals import preferences_changed
from tests.support.page_reading import links, words

PAGE = "/accounts/notices/"
CHOICES = {
    "turn": "digest",
    "challenge": "off",
    "start": "now",
    "end": "digest",
    "deadline": "now",
    "tournament": "digest",
    "digest_hour": 0,
    "quiet_from": 22,
    "quiet_until": 0,
}


@pytest.fixture
def announced():
    players = []

    def listen(player, **_):
        players.append(player)

    preferences_changed.connect(listen)
    yield players
    preferences_changed.disconnect(listen)


@pytest.fixture
def bounced(ann):
    Preferences.objects.create(player=ann, bounced_at=timezone.now())


def test_the_defaults_are_everything_right_away_and_need_no_row(ann, signed_in):
    client = signed_in(ann)
    assert links(client.get(reverse("account_email")))["Notifications"] == PAGE
    assert client.get(PAGE).status_code == 200
    preferences = {Notice(kind=kind).preference for kind in Notice.Kind}
    assert {Preferences.of(ann).delivery(each) for each in preferences} == {Delivery.NOW}
    assert not Preferences.objects.exists()


def test_a_visitor_is_asked_to_sign_in(db, client):
    assert client.get(PAGE).url == f"{reverse('account_login')}?next={PAGE}"


def test_choices_are_saved_and_announced(ann, signed_in, announced):
    response = signed_in(ann).post(PAGE, CHOICES | {"time_zone": "Asia/Tokyo"}, follow=True)
    ann.refresh_from_db()
    assert "Your preferences are saved." in words(response)
    assert Preferences.objects.values(*CHOICES).get(player=ann) == CHOICES
    assert (ann.zone.key, set(announced)) == ("Asia/Tokyo", {ann})


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"deadline": "digest"}, "digest is not one of the available choices"),
        ({"digest_hour": 24}, "24 is not one of the available choices"),
        ({"quiet_until": ""}, "Quiet hours need both a start and an end."),
        ({"quiet_until": 22}, "Quiet hours must end at another hour than they start."),
        ({"time_zone": "Mars/Olympus"}, "Choose a time zone from the list."),
    ],
)
def test_a_fault_is_named_and_the_other_choices_are_kept(ann, signed_in, fault, reason):
    response = signed_in(ann).post(PAGE, CHOICES | fault)
    assert reason in words(response)
    assert '<option value="22" selected>' in response.text
    assert not Preferences.objects.exists()


def test_a_guessed_zone_is_announced_and_offered_even_under_an_old_name(ann, signed_in, announced):
    client = signed_in(ann)
    client.cookies["time_zone"] = "Asia/Calcutta"
    assert '<option value="Asia/Calcutta" selected>' in client.get(PAGE).text
    assert announced == [ann]


def test_a_bounce_shows_on_every_page_until_mail_is_turned_back_on(
    ann, bounced, signed_in, announced
):
    client, warning = signed_in(ann), "ann@example.com was refused. The address may be wrong"
    client.post(PAGE, CHOICES)
    assert warning in words(client.get(reverse("buttons")))
    announced.clear()
    assert warning not in words(client.post(reverse("resume_mail"), follow=True))
    assert announced == [ann]


def test_a_new_address_clears_a_bounce_once_it_is_confirmed(ann, bounced, settings):
    settings.BUTTONMEN_SENDS_MAIL = True
    change_address(ann, "new@example.com")
    assert Preferences.objects.get().bounced_at
    set_address(ann, "new@example.com", confirmed=True)
    assert Preferences.objects.get().bounced_at is None
