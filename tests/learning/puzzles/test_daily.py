"""The daily puzzle, its streak and the result to share."""

import pytest
from django.test import Client

from learning.models import DailyPuzzle
from learning.puzzles import catalogue, daily
from tests.support.page_reading import links, words
from tests.support.puzzles import RIGHT, WRONG, address, answer, answer_daily

TENTH = "/puzzles/daily/2031-03-10/"


def todays():
    return catalogue.content_of(daily.todays_puzzle().puzzle)


def streak(client):
    return tuple(client.get("/puzzles/").context["progress"].streak)


def test_it_is_the_same_for_everyone_and_after_a_release(anns, ann, monkeypatch):
    ann.time_zone = "Pacific/Kiritimati"  # where it is the 11th already
    ann.save()
    assert anns.get("/puzzles/daily/").url == Client().get("/puzzles/daily/").url == TENTH
    assert "at midnight UTC, which is 14:00 for you." in words(anns.get("/puzzles/"))
    puzzle = todays()
    others = {key: each for key, each in catalogue.shipped().items() if each != puzzle}
    monkeypatch.setattr(catalogue, "shipped", lambda: others)
    assert anns.get(TENTH).context["table"].position == puzzle.position


def test_none_has_only_two_moves_or_comes_again_until_all_have_been_used(set_clock, monkeypatch):
    shipped = catalogue.shipped()
    three = [key for key, each in shipped.items() if len(each.moves) > 2][:3]
    few = {key: each for key, each in shipped.items() if key in three or len(each.moves) == 2}
    monkeypatch.setattr(catalogue, "shipped", lambda: few)
    keys = []
    for day in range(1, 7):
        set_clock(day)
        keys.append(todays().id)
    assert set(keys[:3]) == set(keys[3:]) == set(three)


@pytest.mark.parametrize("day", ["2031-03-11", "2031-03-09", "2031-02-31", "9999-12-31"])
def test_no_other_day_can_be_called_up(client, day):
    assert client.get(f"/puzzles/daily/{day}/").status_code == 404
    assert not DailyPuzzle.objects.exists()


@pytest.mark.parametrize("has_guests", [True, False])
def test_a_streak_ends_with_a_wrong_answer_or_a_missed_day(client, set_clock, settings, has_guests):
    settings.BUTTONMEN_GUESTS = has_guests
    for day, rank, after in [
        (1, RIGHT, (1, 1)),
        (2, RIGHT, (2, 2)),
        (3, None, (2, 2)),
        (4, None, (0, 2)),
        (4, RIGHT, (1, 2)),
        (5, WRONG, (0, 2)),
        (5, RIGHT, (0, 2)),
    ]:
        set_clock(day)
        if rank is not None:
            answer_daily(client, rank)
        assert streak(client) == after, day


@pytest.mark.parametrize(("hour", "minute", "days"), [(0, 59, 1), (1, 0, 0)])
def test_a_page_left_open_past_midnight_counts_for_an_hour(anns, set_clock, hour, minute, days):
    puzzle = todays()
    set_clock(11, hour, minute)
    said = words(answer(anns, puzzle, at=TENTH))
    assert "You found the best move" in said
    assert ("no longer counts for a streak" in said) == (not days)
    assert streak(anns) == (days, days)
    assert links(anns.get("/"))["Today's puzzle"] == "/puzzles/daily/"


def test_a_streak_goes_on_into_a_new_year(anns, set_clock):
    set_clock(31, 23, 59, month=12)
    answer_daily(anns)
    set_clock(1, 0, 1, month=1, year=2032)
    assert streak(anns) == (1, 1)
    assert "1 Jan 2032\n✓ Solved, 2 days in a row" in answer_daily(anns).text


def test_it_cannot_be_tried_first_at_its_ordinary_address(anns):
    assert anns.get(address(todays())).url == TENTH
    answer(anns, todays(), WRONG)
    assert "first try stands" in words(answer_daily(anns))
    assert streak(anns) == (0, 0)


def test_a_puzzle_met_earlier_counts_for_the_streak_but_is_not_rated_again(anns, ann, set_clock):
    puzzle = todays()
    DailyPuzzle.objects.all().delete()
    answer(anns, puzzle, WRONG)
    assert todays() == puzzle
    assert "Find your best move" in words(anns.get(TENTH))
    answer_daily(anns)
    assert streak(anns) == (1, 1)
    assert ann.puzzle_tries.latest("pk").rating_change is None


def test_the_shared_result_holds_only_the_day_the_result_and_the_streak(anns, set_clock, settings):
    set_clock(9)
    answer_daily(anns)
    set_clock(10)
    shared = (
        f"Button Men puzzle, 10 Mar 2031\n✓ Solved, 2 days in a row\n{settings.SITE_URL}{TENTH}"
    )
    assert f">{shared}</textarea>" in answer_daily(anns).text
    assert "You solved today's puzzle. Your streak is 2 days." in words(anns.get("/"))
    set_clock(12)
    assert shared in anns.get(TENTH).text
    assert "Find your best move" in words(Client().get(TENTH, follow=True))
