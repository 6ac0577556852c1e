import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from stats.models import ButtonTotal, Strength
from tests.support.games import button
from tests.support.pages import count_queries, words
from tests.support.results import finished

PAGES = {
    "/stats/buttons/": "No button has a counted game",
    "/stats/buttons/avis/": "no counted game in this format yet",
    "/stats/match-ups/?button=avis&against=HAMMER": "There is no estimate until",
    "/stats/sets-and-skills/": "Nothing to count yet.",
    "/stats/sets/soldiers/": "The map appears",
    "/stats/dice/": "No rolls to count yet.",
}


def total(name, wins, games, strength=0):
    ButtonTotal.objects.create(button=button(name), format="duel", wins=wins, games=games)
    Strength.objects.create(button=button(name), strength=strength, games=games)


def download(client, url, *columns):
    rows = csv.DictReader(client.get(url).content.decode("utf-8-sig").splitlines())
    return [" ".join(row[column] for column in columns) for row in rows]


def test_an_empty_site_says_what_is_missing(db, client):
    for url, said in PAGES.items():
        assert said in words(client.get(url))


def test_three_wins_from_three_do_not_top_the_list(db, client):
    total("Avis", 3, 3), total("Hammer", 12, 20)
    page = words(client.get("/stats/buttons/"))
    assert page.index("Hammer Soldiers 20 12 60%") < page.index("Avis Soldiers 3 3 100%")


def test_filters_narrow_the_table_and_formats_stay_apart(ann, bob, cy, client):
    finished([ann, bob], ("Avis", "Hammer"), when=timezone.now() - timedelta(days=130))
    finished([ann, bob], ("Avis", "p(4)"))
    finished([ann, bob, cy], ("Avis", "Niles", "Shore"), format="chaos")

    def rows(query):
        return set(download(client, f"/stats/buttons.csv?{query}", "button", "games", "wins"))

    duels, chaos = {"Avis 2 2", "Hammer 1 0", "p(4) 1 0"}, {"Avis 1 1", "Niles 1 0", "Shore 1 1"}
    assert rows("") == duels | chaos
    assert rows("format=duel") == duels
    assert rows("format=duel&period=3") == {"Avis 1 1", "p(4) 1 0"}
    assert rows("format=duel&set=soldiers") == {"Avis 2 2", "Hammer 1 0"}
    assert rows("skill=poison") == rows("legal=no") == {"p(4) 1 0"}
    assert rows("min_games=2") == {"Avis 2 2"}
    groups = "/stats/sets-and-skills/?csv="
    assert download(client, groups + "sets", "set", "games", "wins") == [
        "Soldiers 3 2",
        "Made up 1 0",
    ]
    assert download(client, groups + "skills", "skill", "games") == ["Poison 1"]


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("buttons/?set=nope", "There is no set called “nope”."),
        ("buttons/?period=%00", "A period is 1, 3 or 12 months"),
        ("buttons/?min_games=1e99&page=x", "A minimum of games is a whole number"),
        ("buttons/?csv=nope", "no table called “nope”"),
        ("buttons/avis/?format=chess", "no rates in a format called “chess”"),
        ("match-ups/?button=Avis&against=Nobody", "There is no button called “Nobody”."),
        ("match-ups/?button=Avis&against=avis", "A mirror match is always even."),
        ("match-ups/?button=Avis", "Name a second button."),
    ],
)
def test_a_bad_filter_is_explained(db, client, url, said):
    assert said in words(client.get(f"/stats/{url}"))


def test_a_download_with_a_bad_filter_is_refused(db, client):
    response = client.get("/stats/buttons.csv?skill=nope")
    assert (response.status_code, response.text) == (400, "There is no skill called “nope”.")


def test_a_buttons_page_splits_its_record(ann, bob, client):
    finished([ann, bob], rounds=[("won", True, [("X", 4)]), ("lost", False, [("X", 20)])])
    finished([ann, bob], ("Avis", "Niles"), "lost")

    def rows(name, *columns):
        return download(client, f"/stats/buttons/avis/?csv={name}", *columns, "wins")

    assert rows("best", "opponent") == ["Hammer 1"]
    assert rows("worst", "opponent") == ["Niles 0"]
    assert rows("size-X", "size") == ["d4 1", "d20 0"]
    assert rows("initiative", "initiative") == ["Going first 1", "Going second 0"]
    assert rows("months", "games") == ["2 1"]
    assert "It has won 50% of 2 duels" in words(client.get("/buttons/avis/"))


def test_buttons_that_never_met_have_odds(db, client):
    total("Avis", 6, 10, strength=0.5), total("Hammer", 4, 10, strength=-0.5)
    page = words(client.get("/stats/match-ups/?button=Avis&against=Hammer"))
    assert page.index("73%") < page.index("27%") < page.index("They have never met.")
    squares = download(client, "/stats/sets/soldiers/?csv=match-ups", "button", "estimate")
    assert squares == ["Avis 0.7311", "Hammer 0.2689"]


def test_more_games_cost_no_more_queries(ann, bob, client):
    def play(*names):
        for name in names:
            finished([ann, bob], ("Avis", name), rolls={4: [1, 2, 3, 4]})
            Strength.objects.create(button=button(name), strength=0, games=1)
        return [count_queries(client, url) for url in ["/stats/", *PAGES]]

    assert play("Hammer") == play("Niles", "Shore", "Kith")
