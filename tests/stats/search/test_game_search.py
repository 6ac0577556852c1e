"""Searching finished games."""

import re
from datetime import UTC, datetime

import pytest

from accounts.models import Player
from stats.search.queries import GameSearch, WantedButton
from tests.support.csv_downloads import columns
from tests.support.games import button
from tests.support.made_up_results import finished
from tests.support.page_reading import links, words

GAMES = "/stats/games/"


def march(day):
    return datetime(2025, 3, day, 23, 30, tzinfo=UTC)


def test_each_filter_finds_its_games_once_and_newest_first(client, ann, bob, cy):
    games = [
        finished([ann, bob], when=march(1)),
        finished([bob, cy], ["Avis", "Avis"], when=march(2)),
        finished([cy, ann], ["Kith", "Avis"], when=march(3)),
        finished([ann, bob, ann, cy], ["Iago", "Kith", "Niles", "Shore"], format="tag-team"),
    ]
    for query, places in {
        "": [3, 2, 1, 0],
        "player=ann": [3, 2, 0],
        "player=ann&result=lost": [2],
        "player=ann&opponent=bob": [0],
        "player=ann&button=niles": [3],
        "button=AVIS": [2, 1, 0],
        "button=Avis&result=won": [1, 0],
        "format=tag-team": [3],
        "since=2025-03-02&until=2025-03-03": [2, 1],
    }.items():
        expected = [(str(games[place].pk),) for place in places]
        assert columns(client, f"{GAMES}?{query}&csv=games", "game") == expected, query


@pytest.mark.parametrize("query", ["", "?player=Ann"])
def test_pages_miss_no_game_that_finished_at_the_same_instant(client, ann, bob, query):
    games = [finished([ann, bob], when=march(1)).pk for _ in range(27)]
    first = client.get(GAMES + query)
    second = client.get(GAMES + links(first)["Older"])
    shown = re.findall(r'href="/games/(\d+)/"', first.text + second.text)
    assert [int(pk) for pk in shown] == games[::-1]
    assert "Older" not in links(second)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("", "No game has finished yet"),
        ("player=Ann", "No finished game matches"),
        ("player=Zed", "Nobody here is called Zed"),
        ("opponent=Ann", "Name the player too"),
        ("button=Zed", "There is no button called “Zed”"),
        ("format=chess", "Choose one of the formats"),
        ("result=won", "Name the player or the button"),
        ("since=soon", "Give a date"),
        ("until=9999-12-31", "Give a date"),
        ("since=2025-03-02&until=2025-03-01", "before the first date"),
        ("before=x", "That page of results does not exist"),
        (f"before={10**30}", "That page of results does not exist"),
    ],
)
def test_a_search_that_finds_nothing_says_why(client, ann, query, message):
    assert message in words(client.get(f"{GAMES}?{query}"))


def test_a_mirror_match_takes_one_place_on_a_page(ann, bob):
    rivals = ["Hammer", "Kith", "Avis", "Avis"]
    newest = [finished([ann, bob], ["Avis", rival]).pk for rival in rivals][::-1]
    for most, has_older in [(3, True), (4, False)]:
        found, older = GameSearch(button=WantedButton("avis", (button("Avis").pk,))).latest(most)
        assert ([each.game for each in found], older) == (newest[:most], has_older)


def test_results_have_a_column_only_where_they_can_differ(client, ann, bob):
    finished([ann, bob])
    assert "Finished Winner Against" in words(client.get(GAMES))
    assert "Finished Player Result Against" in words(client.get(f"{GAMES}?player=ann"))
    finished([ann, bob], outcome="drawn")
    assert "Finished Player Result Against" in words(client.get(GAMES))


def test_computers_of_one_level_are_told_apart(client, ann):
    easy = Player.objects.computer("easy")
    finished([ann, easy, easy, ann], ["Avis"] * 4, format="tag-team", rated=False)
    assert columns(client, f"{GAMES}?csv=games", "players", "opponents") == [
        ("Ann, Easy Computer 2", "Easy Computer 1, Ann")
    ]
    assert links(client.get(GAMES))["Easy Computer 2"] == "/stats/players/Easy%20Computer/"
