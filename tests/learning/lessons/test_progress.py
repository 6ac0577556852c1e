"""Finished lessons, for a player, a guest and a visitor."""

import re

import pytest
from django.test import Client

from accounts.models import Player
from games.models import Game
from learning.lessons.catalogue import all_lessons
from learning.models import FinishedLesson
from tests.support.lessons import send, solve
from tests.support.page_reading import links, words
from tests.support.players import PASSWORD

pytestmark = pytest.mark.django_db

GUESTS = Player.objects.filter(is_guest=True)


def finished(player):
    return sorted(player.finished_lessons.values_list("slug", flat=True))


def main_fight_address(page):
    button = re.search(r'class="btn loud" formaction="([^"]+)"', page.text)
    return button and button[1]


def test_only_finishing_a_lesson_makes_a_guest(client, ann, signed_in):
    lesson = all_lessons()["power"]
    assert "Start: Power attacks" in words(client.get("/learn/"))
    solve(client, "power", 1)
    send(client, lesson.step_url(3), lesson.steps[2], {"move": "pass"})
    ((shared_link, _),) = solve(signed_in(ann), "power").redirect_chain
    Client().get(shared_link)
    assert not GUESTS.exists()

    solve(client, "power")
    assert "/learn/lessons/skill/" in links(solve(client, "power")).values()
    assert finished(GUESTS.get()) == ["power"]
    assert "Next: Skill attacks" in words(client.get("/learn/"))


@pytest.mark.parametrize("has_guests", [True, False])
def test_signing_in_keeps_what_was_finished(client, settings, ann, has_guests):
    settings.BUTTONMEN_GUESTS = has_guests
    FinishedLesson.objects.create(player=ann, slug="skill")
    solve(client, "power")
    solve(client, "skill")
    assert GUESTS.exists() == has_guests
    assert "Next: Who goes first" in words(client.get("/learn/"))

    client.post("/accounts/login/", {"login": ann.username, "password": PASSWORD})
    assert finished(ann) == ["power", "skill"]
    assert FinishedLesson.objects.count() == 2


def test_the_basics_lead_to_a_fight(ann, signed_in):
    client = signed_in(ann)
    assert main_fight_address(solve(client, "scoring")) is None
    table = client.post(main_fight_address(solve(client, "swing")))
    assert table.url == Game.objects.get().get_absolute_url()


def test_the_next_lesson_passes_over_finished_and_withdrawn_ones(ann, signed_in):
    client = signed_in(ann)
    for slug in ("skill", "withdrawn"):
        FinishedLesson.objects.create(player=ann, slug=slug)
    assert "Next: Who goes first" in words(solve(client, "power"))
    assert "Next: Who goes first" in words(solve(client, list(all_lessons())[-1]))


def test_after_the_last_lesson_there_is_only_the_fight(ann, signed_in):
    client = signed_in(ann)
    FinishedLesson.objects.bulk_create(FinishedLesson(player=ann, slug=s) for s in all_lessons())
    page = solve(client, "power")
    assert main_fight_address(page)
    assert "Next:" not in words(page)
    assert words(client.get("/learn/")).count("Done") == len(all_lessons())


def test_the_home_page_offers_the_next_basic_lesson_to_a_learner(ann, signed_in):
    client = signed_in(ann)
    ann.finished_lessons.create(slug="power")
    Player.objects.update(wants_hints=False)
    assert "Lesson: Skill attacks" in links(client.get("/"))
    ann.finished_lessons.all().delete()
    assert 'id="next-lesson"' not in client.get("/").text
    Player.objects.update(wants_hints=True)
    assert 'id="next-lesson"' in client.get("/").text
    for slug in ("power", "skill", "initiative", "scoring", "swing"):
        ann.finished_lessons.create(slug=slug)
    assert 'id="next-lesson"' not in client.get("/").text
