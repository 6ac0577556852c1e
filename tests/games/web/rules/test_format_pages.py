"""The rules page of each format."""

import pytest

from buttonmen.formats import FORMATS
from tests.support.page_reading import links, words

pytestmark = pytest.mark.django_db

VARIANTS = [name for name in FORMATS if name != "duel"]


@pytest.mark.parametrize("start", ["/how-to-play/", "/rules/"])
@pytest.mark.parametrize("name", VARIANTS)
def test_each_format_has_a_page_that_gives_credit_and_leads_to_a_game(client, start, name):
    title = FORMATS[name].title
    page = client.get(links(client.get(start))[title])
    assert "A fan variant by Mojo S. Po" in words(page)
    assert "Our rulings" in words(page)
    assert links(page)[f"Play {title}"] == f"/games/new/?format={name}"


def test_the_duels_page_is_how_to_play(client):
    assert client.get("/rules/formats/duel/").url == "/how-to-play/"


@pytest.mark.parametrize("name", ["sumo", "_page"])
def test_there_is_no_page_for_what_is_not_a_format(client, name):
    assert client.get(f"/rules/formats/{name}/").status_code == 404


@pytest.mark.parametrize(
    ("name", "fact"),
    [
        ("tag-team", "after 100 turns for each seat"),
        ("tag-team", "C tags A"),
        ("fifth-wheel", "more than 22 dice"),
        ("fifth-wheel", "A knocks out Ref"),
        ("royale", "from 2 to 10 buttons"),
        ("royale", "lasts 200 turns"),
        ("chaos", "3 to 12 players"),
    ],
)
def test_a_page_takes_its_figures_and_seats_from_the_core(client, name, fact):
    assert fact in words(client.get(f"/rules/formats/{name}/"))


@pytest.mark.parametrize(
    ("text", "ruling"),
    [("casual", "A tied opening roll is rolled again"), ("resign", "You may resign at any time")],
)
def test_the_house_rules_mark_our_rulings(client, text, ruling):
    assert f"Our ruling {ruling}" in words(client.get("/rules/", {"q": text}))
