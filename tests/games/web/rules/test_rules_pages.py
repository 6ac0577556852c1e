"""How to play, the rules reference and its search."""

import re

import pytest

from buttonmen import wildcard
from buttonmen.order import ALL_SKILLS
from buttonmen.specials import SPECIALS
from games.models import ButtonSet
from games.web.rules.search import CHAPTERS
from tests.support.page_reading import links, words

pytestmark = pytest.mark.django_db


def found(client, text):
    return re.findall(r'class="topic" id="(.*?)"', client.get("/rules/", {"q": text}).text)


def test_the_welcome_page_leads_to_the_lesson_and_the_buttons(client):
    leads = links(client.get("/"))
    assert "6 + 8 + 20 + 6 = 40" in words(client.get(leads["How to play"]))
    assert "Meet the fighters" in words(client.get(leads["Browse the buttons"]))


def test_the_lesson_does_without_a_set_that_is_switched_off(client):
    assert "AVIS" in words(client.get("/how-to-play/"))
    ButtonSet.objects.update(enabled=False)
    assert "AVIS" not in words(client.get("/how-to-play/"))


def test_the_reference_has_all_of_the_cores_help(client):
    page = words(client.get("/rules/"))
    expected = [wildcard.HELP, *wildcard.NOTES, *(each.help for each in SPECIALS.values())]
    for skill in ALL_SKILLS:
        expected += [skill.help, *skill.notes, *(f"Our ruling {each}" for each in skill.rulings)]
    assert [text for text in expected if text not in page] == []


@pytest.mark.parametrize(
    "fact",
    [
        "U8 to 30",
        "11 dice, 200 sides in all at their largest, and 149 characters",
        "Rage, Sleep, Slow, Stinger, Trip and Warrior dice are left out.",
        "after 200 rounds",
    ],
)
def test_the_reference_takes_its_figures_from_the_core(client, fact):
    assert fact in words(client.get("/rules/"))


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("Loaded", ["maximum"]),
        (" SPECIALTY ", ["plasma"]),
        ("f", ["focus"]),
        ("F", ["fire"]),
        ("joker", ["wildcard"]),
        ("no such thing as xyzzy", []),
    ],
)
def test_looking_up_a_name_a_code_or_a_word(client, text, topics):
    assert found(client, text) == topics


def test_a_skill_comes_before_the_topics_that_mention_it(client):
    first, *others = found(client, "poison")
    assert first == "poison"
    assert "deception" in others


def test_a_search_stays_text_and_has_a_limit(client):
    assert "<script>x" not in client.get("/rules/", {"q": "<script>x"}).text
    assert "at most 100 characters" in words(client.get("/rules/", {"q": "x" * 101}))


def chapters(client, text):
    return re.findall(r'<section id="(.*?)"', client.get("/rules/", {"q": text}).text)


@pytest.mark.parametrize(
    ("text", "chapter", "rule"),
    [
        ("scoring", "scoring", "Half points count"),
        ("Initiative", "initiative", "Compare each player's lowest value"),
        ("pass", "round", "after two passes in a row"),
        ("half points", "scoring", "Half points count"),
        ("swing", "swing-letters", "U8 to 30"),
    ],
)
def test_a_search_shows_the_chapter_on_its_subject_first(client, text, chapter, rule):
    assert chapters(client, text)[0] == chapter
    assert rule in words(client.get("/rules/", {"q": text}))


def test_every_chapter_is_found_by_its_heading_and_nothing_is_shown_twice(client):
    headed = re.findall(r'<section id="(.*?)">\s*<h2.*?>(.*?)<', client.get("/rules/").text)
    assert sorted(headed) == sorted((each.slug, each.title) for each in CHAPTERS)
    for slug, heading in headed:
        assert slug in chapters(client, heading)
        ids = re.findall(r' id="(.*?)"', client.get("/rules/", {"q": heading}).text)
        assert len(ids) == len(set(ids))


def test_a_search_reaches_the_specials_and_the_pages_of_formats(client):
    assert '<a href="/buttons/echo/">' in client.get("/rules/", {"q": "echo"}).text
    pages = re.findall(r'href="/rules/formats/(.*?)/"', client.get("/rules/?q=referee").text)
    assert "fifth-wheel" in pages
    assert "royale" not in pages
    assert "No topics for “xyzzy”" in words(client.get("/rules/?q=xyzzy"))
