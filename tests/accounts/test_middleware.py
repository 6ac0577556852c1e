"""Recording a player's last activity, and showing times in their time zone."""

from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from django.template import Context, Template
from django.urls import reverse
from django.utils import timezone

from accounts.actions import set_time_zone
from accounts.middleware import time_zone_middleware
from accounts.models import Player

NOON = datetime(2026, 7, 1, 12, tzinfo=UTC)


@pytest.fixture
def counts_as_activity(ann, signed_in):
    client = signed_in(ann)

    def ask(method, path, headers=None, *, idle=timedelta(hours=1)):
        before = timezone.now() - idle
        Player.objects.update(last_active_at=before)
        assert getattr(client, method)(path, headers=headers).status_code < 400
        return Player.objects.get().last_active_at > before

    return ask


def test_signing_in_is_activity(ann, signed_in):
    assert ann.last_active_at is None
    signed_in(ann)
    assert Player.objects.get().last_active_at is not None


@pytest.mark.parametrize(
    ("method", "path", "headers", "counts"),
    [
        ("get", "/", {}, True),
        ("get", "/", {"Sec-Fetch-Mode": "navigate"}, True),
        ("post", "/accounts/email/", {"HX-Request": "true", "Sec-Fetch-Mode": "cors"}, True),
        ("get", "/", {"HX-Request": "true"}, False),
        ("get", "/", {"Sec-Fetch-Mode": "navigate", "Sec-Purpose": "prefetch"}, False),
        ("get", "/offline/", {"Sec-Fetch-Mode": "cors"}, False),
        ("get", "/manifest.webmanifest", {}, False),
        ("head", "/", {}, False),
    ],
)
def test_only_what_a_person_does_is_activity(counts_as_activity, method, path, headers, counts):
    assert counts_as_activity(method, path, headers) == counts


def test_activity_is_written_once_in_a_fifth_of_the_time_it_lasts(counts_as_activity, settings):
    settings.BUTTONMEN_ACTIVE_SECONDS = 300
    assert not counts_as_activity("get", "/", idle=timedelta(seconds=30))
    assert counts_as_activity("get", "/", idle=timedelta(seconds=61))


@pytest.fixture
def noon_as_shown(rf):
    def page(request):
        return HttpResponse(Template("{{ at|date:'H:i' }}").render(Context({"at": NOON})))

    def show(user, guess):
        request = rf.get("/")
        request.user, request.COOKIES = user, {"time_zone": guess}
        return time_zone_middleware(page)(request).text

    return show


def test_a_visitor_sees_times_in_their_browsers_zone(noon_as_shown):
    assert noon_as_shown(AnonymousUser(), "Asia/Kathmandu") == "17:45"
    assert timezone.get_current_timezone_name() == "UTC"


@pytest.mark.parametrize("guess", ["", "Mars/Olympus", "Europe", "zone.tab", "../UTC", "x" * 5000])
def test_an_unknown_zone_is_ignored(ann, noon_as_shown, guess):
    assert noon_as_shown(ann, guess) == "12:00"
    assert Player.objects.get().time_zone == ""


def test_a_players_first_guess_is_kept(ann, noon_as_shown):
    assert noon_as_shown(ann, "America/New_York") == "08:00"
    assert noon_as_shown(Player.objects.get(), "Asia/Tokyo") == "08:00"


def test_a_guess_does_not_overwrite_a_choice_made_at_the_same_moment(ann, noon_as_shown):
    set_time_zone(Player.objects.get(), "Europe/Paris")
    noon_as_shown(ann, "Asia/Tokyo")
    assert Player.objects.get().time_zone == "Europe/Paris"


def test_a_picture_is_served_without_asking_who_wants_it(ann, signed_in, django_assert_num_queries):
    client, picture = signed_in(ann), reverse("waiting_icon", args=[3])
    with django_assert_num_queries(0):
        response = client.get(picture, headers={"Accept": "image/webp,image/*,*/*;q=0.8"})
    assert response.status_code == 200
    assert "Cookie" not in response.get("Vary", "")
