"""The button statistics pages, their filters and their downloads."""

import csv
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from stats.models import ButtonTotal, MatchUpTotal, Strength
from tests.support.games import button
from tests.support.made_up_results import finished
from tests.support.page_reading import count_queries, words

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


@pytest.mark.parametrize(
    ("sort", "order"),
    [
        ("", ["Avis", "Hammer", "Kith", "Niles", "Shore"]),
        ("win_rate", ["Shore", "Niles", "Hammer", "Kith", "Avis"]),
        ("-interval", ["Hammer", "Avis", "Kith", "Niles", "Shore"]),
        ("interval", ["Niles", "Hammer", "Shore", "Kith", "Avis"]),
    ],
)
def test_the_list_is_in_the_order_of_the_column_that_is_marked(db, client, sort, order):
    total("Avis", 3, 3), total("Hammer", 60, 100), total("Kith", 3, 5)
    total("Niles", 10, 50), total("Shore", 0, 1)
    page = client.get("/stats/buttons/", {"sort": sort})
    assert re.findall(r'scope="row"><a [^>]*>(\w+)', page.text) == order
    marked = re.findall(r'aria-sort="\w+"><a [^>]*>([^<]+)', page.text)
    assert marked == ["95% interval" if "interval" in sort else "Win rate"]
    assert download(client, f"/stats/buttons.csv?sort={sort}", "button") == order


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
    assert download(client, groups + "sets", "set", "picks", "wins") == [
        "Soldiers 3 2",
        "Made up 1 0",
    ]
    assert download(client, groups + "skills", "skill", "picks") == ["Poison 1"]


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


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("buttons.csv?skill=nope", "There is no skill called “nope”."),
        ("buttons/?skill=nope&csv=buttons", "There is no skill called “nope”."),
        ("sets-and-skills/?period=2&csv=sets", "A period is 1, 3 or 12 months, not “2”."),
        ("games/?format=chess&csv=games", "Choose one of the formats listed."),
        ("dice/?size=7&csv=face-counts", "No die of size “7” has been rolled."),
    ],
)
def test_a_download_with_a_bad_filter_is_refused(ann, bob, client, url, said):
    finished([ann, bob], rolls={4: [1, 0, 0, 0]})
    response = client.get(f"/stats/{url}")
    assert (response.status_code, response.text) == (400, said)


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


@pytest.mark.parametrize(
    ("query", "slug", "name"),
    [
        ("set=Soldiers", "soldiers", "Avis"),
        ("set=brom", "brom", "Coil"),
        ("skill=POISON", "poison", "Coil"),
        ("set=the+big+CHEESE", "the-big-cheese", "Bunnies"),
        ("set=The-Big-Cheese", "the-big-cheese", "Bunnies"),
    ],
)
def test_a_filter_takes_a_name_or_a_slug_in_any_case(db, client, query, slug, name):
    total("Avis", 1, 2), total("Coil", 1, 2), total("Bunnies", 1, 2)
    assert download(client, f"/stats/buttons.csv?{query}", "button") == [name]
    assert f'value="{slug}" selected' in client.get(f"/stats/buttons/?{query}").text


def test_charts_are_in_order_of_win_rate_and_luck_earns_no_podium(db, client):
    total("Coil", 5, 5, strength=2), total("Hammer", 6, 10)
    records = {"Coil": (5, 5), "Hammer": (6, 10), "Kith": (0, 5), "Niles": (4, 10)}
    for name, (wins, games) in records.items():
        MatchUpTotal.objects.create(
            button=button("Avis"), opposing_button=button(name), wins=wins, games=games
        )
    assert download(client, "/stats/buttons/avis/?csv=best", "opponent") == ["Coil", "Hammer"]
    assert download(client, "/stats/buttons/avis/?csv=worst", "opponent") == ["Kith", "Niles"]
    assert download(client, "/stats/sets-and-skills/?csv=sets", "set") == ["BROM", "Soldiers"]
    assert [each.name for each, _ in client.get("/stats/").context["podium"]] == ["Hammer"]


def test_odds_from_few_games_are_called_rough(ann, signed_in):
    total("Avis", 5, 10), total("Hammer", 5, 10), total("Kith", 5, 9)
    client = signed_in(ann)
    for name, is_rough in {"Hammer": False, "Kith": True}.items():
        page = client.get("/stats/match-ups/", {"button": "Avis", "against": name})
        choices = {"button": button("Avis").pk, "opponent_button": button(name).pk}
        for response in page, client.get(reverse("stats:odds"), choices):
            assert ("rough guess" in words(response)) == is_rough
    assert "rough guess" in words(client.get("/stats/sets/soldiers/"))


def test_a_duel_within_a_set_is_two_picks(ann, bob, client):
    finished([ann, bob], ("Avis", "Hammer"))
    assert "Soldiers 2 picks" in words(client.get("/stats/sets-and-skills/"))


def test_a_phone_has_the_interval_under_the_rate(db, client):
    total("Hammer", 12, 20)
    assert '60% <small class="narrow">39\N{EN DASH}78%<' in client.get("/stats/buttons/").text


def test_the_dice_page_divides_by_sizes_tested_only_once_there_are_some(ann, bob, client):
    finished([ann, bob], rolls={4: [1, 0, 0, 0]})
    assert "sizes tested" not in words(client.get("/stats/dice/"))
    finished([ann, bob], rolls={4: [5, 5, 5, 5]})
    assert "sizes tested, here 1." in words(client.get("/stats/dice/"))
