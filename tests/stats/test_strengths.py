"""Fitting buttons' strengths, and when a fit is due."""

import random
import subprocess
import sys
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from stats import tasks
from stats.buttons.matchup_odds import estimate_chance
from stats.models import CountingState, Strength
from stats.strengths import bradley_terry
from stats.strengths.estimates import win_chance
from tests.support.games import button
from tests.support.made_up_results import finished

TRUE_STRENGTHS = (-0.6, -0.3, 0.0, 0.3, 0.6)


def handicapped_duels(count):
    """The better a player is, the weaker the buttons that they favour."""
    luck = random.Random(1)
    skills = [1.4 - 0.7 * (player % 5) for player in range(40)]
    for _ in range(count):
        players = luck.sample(range(40), 2)
        buttons = [player % 5 if luck.random() < 0.7 else luck.randrange(5) for player in players]
        sides = [skills[p] + TRUE_STRENGTHS[b] for p, b in zip(players, buttons, strict=True)]
        if buttons[0] != buttons[1]:
            yield (*buttons, *players, float(luck.random() < win_chance(*sides)))


def test_the_fit_recovers_the_order_that_raw_rates_get_wrong():
    duels = list(handicapped_duels(20_000))
    games, wins = Counter(), Counter()
    for own, opposing, _, _, score in duels:
        games.update([own, opposing])
        wins[own if score else opposing] += 1
    assert sorted(games, key=lambda each: wins[each] / games[each]) == [4, 3, 2, 1, 0]

    fitted = bradley_terry.fit(duels)
    assert [fitted[n].strength for n in range(5)] == pytest.approx(TRUE_STRENGTHS, abs=0.1)
    assert {n: each.games for n, each in fitted.items()} == games


def test_three_lucky_wins_rank_below_a_long_good_record():
    lucky = [(1, 0, n, n + 1, 1) for n in range(3)]
    proven = [(2, 0, n % 7, (n + 1) % 7, n % 4 > 0) for n in range(200)]
    even = [(3, 0, n % 7, (n + 1) % 7, n % 2) for n in range(200)]
    fitted = bradley_terry.fit(lucky + proven + even)
    assert fitted[0].strength < fitted[1].strength < fitted[2].strength


def test_draws_alone_leave_buttons_level():
    assert bradley_terry.fit([(1, 2, 1, 2, 0.5)]) == {1: (0, 1), 2: (0, 1)}


def test_buttons_that_never_met_get_an_estimate(ann, bob):
    good, fair, poor, unplayed = map(button, ["(4)", "(6)", "(8)", "(10)"])
    for players in ([ann, bob], [bob, ann]):
        finished(players, [good, fair])
        finished(players, [poor, fair], "lost")
        finished(players, [unplayed, fair], for_buttons=False)
        finished(players, [unplayed, fair], format="tag-team")
    assert estimate_chance(good, poor) is None

    tasks.fit_strengths()
    assert estimate_chance(good, poor) > estimate_chance(good, fair) > 0.5
    assert estimate_chance(good, poor) + estimate_chance(poor, good) == pytest.approx(1)
    assert estimate_chance(good, unplayed) is None
    assert not Strength.objects.filter(button=unplayed).exists()


@pytest.mark.parametrize(
    ("games", "fitted", "minutes_ago", "runs"),
    [(9, 9, 600, False), (10, 9, 1, True), (100_000, 9, 59, False), (100_000, 9, 61, True)],
)
def test_a_fit_waits_for_new_games_and_longer_on_a_large_site(db, games, fitted, minutes_ago, runs):
    then = timezone.now() - timedelta(minutes=minutes_ago)
    CountingState.objects.create(pk=1, games=games, games_fitted=fitted, fitted_at=then)
    tasks.fit_strengths()
    assert (CountingState.read().fitted_at > then) == runs


def test_the_site_runs_without_loading_numpy():
    code = (
        "import sys, django; django.setup(); import buttonmen_site.urls, stats.tasks; "
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_nor_does_a_fit_load_it_where_it_was_asked_for(ann, bob, monkeypatch):
    finished([ann, bob], [button("(4)"), button("(6)")])
    monkeypatch.delattr("stats.strengths.bradley_terry")
    monkeypatch.setitem(
        sys.modules, "stats.strengths.bradley_terry", None
    )  # so that importing it fails
    tasks.fit_strengths()
    assert [each.games for each in Strength.objects.all()] == [1, 1]
