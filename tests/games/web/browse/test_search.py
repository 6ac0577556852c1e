"""The catalogue's button search and its filters."""

import pytest

from games.models import Button, ButtonSet
from tests.support.page_reading import badge_names, count_queries, links, words
from tests.support.unplayable import unplayable_button

pytestmark = pytest.mark.django_db


def search(client, **filters):
    return client.get("/buttons/", filters)


@pytest.fixture
def published_only():
    ButtonSet.objects.filter(is_original=True).update(enabled=False)


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"q": "  GREG grave "}, ["Graveyard Greg"]),
        ({"q": "soja\N{RIGHT SINGLE QUOTATION MARK}s"}, ["Soja's Guardians"]),
        ({"q": "sojas"}, ["Soja's Guardians"]),
        ({"q": "soldiers avis"}, ["Avis"]),
        ({"q": "gaming guardians", "skill": "maximum"}, ["Graveyard Greg", "Randarch"]),
        ({"q": "%"}, []),
        ({"skill": "teleport"}, ["Dream Wyrm", "Radical"]),
        ({"skill": "maximum", "set": "gaming-guardians"}, ["Graveyard Greg", "Randarch"]),
        ({"skill": "morphing", "set": "gaming-guardians"}, []),
        ({"faction": "The Hill", "q": "ba"}, ["Basil"]),
        ({"legal": "yes", "skill": "evil"}, []),
        ({"legal": "no", "skill": "evil"}, ["Scarlet Jester", "Shane Hensley"]),
        ({"playable": "no", "q": "mayhem"}, ["Mayhem"]),
        ({"playable": "yes", "q": "mayhem"}, []),
    ],
)
def test_filters_narrow_the_list_together(client, published_only, filters, names):
    unplayable_button()
    assert badge_names(search(client, **filters)) == names


def test_names_that_begin_with_the_text_come_first(client):
    begins = [name.lower().startswith("ha") for name in badge_names(search(client, q="ha"))]
    assert begins[0]
    assert not begins[-1]
    assert begins == sorted(begins, reverse=True)


def test_a_sets_buttons_follow_those_that_have_its_name(client):
    Button.objects.create(set=ButtonSet.objects.get(name="Vampyres"), name="Zed Soldiers")
    soldiers = Button.objects.filter(set__name__contains="Soldiers").values_list("name", flat=True)
    found = badge_names(search(client, q="soldiers"))
    assert (found[:2], set(found[2:])) == (["Random Soldiers", "Zed Soldiers"], set(soldiers))


def test_the_towns_name_finds_our_fighters(client):
    assert "Lemke" in badge_names(search(client, q="Port Dunnage lemke"))
    assert badge_names(search(client, q="dunnage", set="soldiers")) == []


def test_the_pages_hold_every_button_once_and_keep_the_filters(client):
    first = search(client, legal="yes")
    others = [address for text, address in links(first).items() if text.isdigit() and text != "1"]
    names = badge_names(first) + [
        name for more in others for name in badge_names(client.get(f"/buttons/{more}"))
    ]
    assert others
    assert sorted(names) == sorted(
        str(each) for each in Button.objects.filter(tournament_legal=True)
    )


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"set": "<b>nope"}, "There is no set called “<b>nope”."),
        ({"set": "\0"}, "Null characters are not allowed."),
        ({"faction": "Suburbs"}, "There is no faction called “Suburbs”."),
        ({"legal": "maybe"}, "Tournament legality is yes or no, not “maybe”."),
        ({"playable": "1"}, "Playable is yes or no, not “1”."),
        ({"q": "x" * 61}, "No name is longer than 60 characters."),
    ],
)
def test_a_bad_filter_is_explained_and_the_rest_apply(client, published_only, filters, message):
    page = search(client, skill="teleport", page="many", **filters)
    assert f"{message} That filter was left out." in words(page)
    assert badge_names(page) == ["Dream Wyrm", "Radical"]


def test_a_skills_other_name_points_to_the_skill(client):
    assert links(search(client, q="loaded"))["Maximum"] == "/skills/maximum/"


def test_a_set_that_is_switched_off_is_nowhere(client):
    ButtonSet.objects.filter(name__in=["Gaming Guardians", "Uptown"]).update(enabled=False)
    for url in ["/buttons/?skill=teleport", "/sets/", "/skills/teleport/"]:
        page = words(client.get(url))
        assert not any(name in page for name in ["Radical", "Gaming Guardians", "Uptown"]), url
    assert "/sets/uptown/" not in client.get("/sets/the-core/").text
    for url in ["/sets/gaming-guardians/", "/buttons/radical/"]:
        assert client.get(url).status_code == 404


@pytest.mark.parametrize(
    "url", ["/buttons/?q=avis", "/sets/", "/sets/soldiers/", "/skills/evil/", "/buttons/avis/"]
)
def test_longer_lists_cost_no_more_queries(client, url):
    before = count_queries(client, url)
    for number in range(3):
        for home in (ButtonSet(name=f"New {number}"), ButtonSet.objects.get(name="Soldiers")):
            home.save()
            Button.objects.create(set=home, name=f"Avis {home} {number}", recipe="E(4)")
    assert count_queries(client, url) == before <= 5
