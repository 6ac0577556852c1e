"""Leaderboards and profiles."""

from datetime import UTC, datetime, timedelta

import pytest

from stats.models import Rating
from tests.support.csv_downloads import columns
from tests.support.games import duel
from tests.support.made_up_results import finished
from tests.support.page_reading import count_queries, links, words

BOARDS = "/stats/players/"


def test_a_provisional_rating_comes_last_however_high_it_is(client, ann, bob, cy):
    for outcome in ["won", "lost"] * 4 + ["won", "won"]:
        finished([ann, bob], outcome=outcome)
    finished([cy, bob])
    Rating.objects.filter(player=cy).update(rating=2500)
    assert columns(client, f"{BOARDS}?csv=leaderboard", "player", "rank", "provisional") == [
        ("Ann", "1", "False"),
        ("Bob", "2", "False"),
        ("Cy", "", "True"),
    ]
    assert "2500?" in words(client.get(BOARDS))
    assert "fewer than 10 rated games" in words(client.get(BOARDS))


def test_a_monthly_board_holds_the_rated_games_of_one_month_and_pool(client, ann, bob, cy):
    march = datetime(2025, 3, 31, 23, tzinfo=UTC)
    finished([bob, ann], when=march)
    finished([cy, ann], when=march, rated=False)
    finished([cy, ann])
    url = f"{BOARDS}?month=2025-03&csv=monthly"
    assert columns(client, url, "player", "games") == [("Bob", "1"), ("Ann", "1")]
    assert columns(client, f"{url}&pool=team", "player") == []


def test_a_profile_sets_the_players_record_beside_everyones(client, ann, bob, cy):
    for outcome in ("won", "won", "won", "drawn"):
        finished([ann, bob], outcome=outcome)
    finished([cy, bob], outcome="lost")
    finished([ann, cy], outcome="lost", for_buttons=False)
    finished([ann, bob, ann, cy], ["Avis", "Hammer", "Kith", "Iago"], format="tag-team")

    url = f"{BOARDS}aNN/?versus=bob&csv="
    record = columns(client, f"{url}record", "games", "wins", "losses", "draws")
    assert record == [("5", "3", "1", "1"), ("1", "1", "0", "0")]
    rates = ("button", "win_rate", "site_win_rate")
    assert columns(client, f"{url}with", *rates) == [("Avis", "0.75", "0.6")]
    assert columns(client, f"{url}against", *rates) == [("Hammer", "0.75", "0.6")]
    assert columns(client, f"{url}head-to-head", "games", "wins") == [("4", "3")]
    assert links(client.get(f"{BOARDS}ann/"))["Challenge"] == "/games/new/?opponent=Ann"


def test_a_profile_takes_no_more_queries_for_more_games(client, ann, bob, cy):
    finished([ann, bob])
    few = count_queries(client, f"{BOARDS}Ann/?versus=Bob")
    for buttons in (["Kith", "Iago"], ["Niles", "Shore"], ["Stark", "Bauer"]):
        finished([cy, ann], buttons)
    assert count_queries(client, f"{BOARDS}Ann/?versus=Bob") == few


def test_names_lead_to_profiles(ann, bob, signed_in):
    client = signed_in(ann)
    assert links(client.get(duel(ann, bob).get_absolute_url()))["Bob"] == f"{BOARDS}Bob/"
    assert client.get(f"{BOARDS}?name=@bob").url == f"{BOARDS}Bob/"
    assert client.get(f"{BOARDS}Nobody/").status_code == 404


def test_empty_pages_say_how_to_fill_them(client, ann):
    assert "One rated game gives you one" in words(client.get(BOARDS))
    assert "Ann has yet to finish a game" in words(client.get(f"{BOARDS}Ann/"))


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("?pool=chess", "Choose duels or team play"),
        ("?month=2025-13", "Choose one of the months"),
        ("?name=Zed", "Nobody here is called Zed"),
        ("Ann/?versus=Zed", "Nobody here is called Zed"),
        ("Ann/?versus=ann", "Name somebody other than Ann"),
    ],
)
def test_a_bad_filter_gets_a_message(client, ann, bob, address, message):
    finished([ann, bob])
    assert message in words(client.get(BOARDS + address))


def test_a_leaderboard_begins_with_the_rank_and_players_head_its_rows(client, ann, bob):
    finished([ann, bob])
    page = client.get(BOARDS)
    assert "Rank Player Rating" in words(page)
    assert '<tr><td class="figure">1</td> <th scope="row"><a' in page.text


@pytest.mark.parametrize(("zone", "day"), [("Asia/Tokyo", 11), ("America/Chicago", 10)])
def test_a_rating_history_is_in_the_readers_time_zone(client, ann, bob, zone, day):
    for hour in (10, 27):
        finished([ann, bob], when=datetime(2025, 3, 10, tzinfo=UTC) + timedelta(hours=hour))
    client.cookies["time_zone"] = zone
    dates = columns(client, f"{BOARDS}Ann/?csv=duel-rating", "when")
    assert dates == [(f"2025-03-{day}",), ("2025-03-10",)]
    assert dates == columns(client, f"{BOARDS}Ann/?csv=recent", "date")
    assert f"<span>{day} Mar 2025</span></p>" in client.get(f"{BOARDS}Ann/").text
