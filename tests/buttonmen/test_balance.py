"""A button's simulated win rate against tournament-legal buttons."""

from itertools import islice

import pytest

from buttonmen import Button, find_button
from buttonmen.balance import WinRate, legal_buttons, matchups, meets_standard, win_rate


def test_every_legal_button_is_met_once_before_any_twice_in_alternate_seats():
    button, count = Button("Ann", "(4) (6)"), len(legal_buttons())
    games = list(islice(matchups(button, 1), 2 * count))
    opponents = [game.buttons[1 - game.seat] for game in games]
    assert set(opponents[:count]) == set(opponents[count:]) == set(legal_buttons())
    assert opponents[:count] != opponents[count:]
    assert [game.buttons.index(button) for game in games] == [0, 1] * count
    assert find_button("Avis") in opponents
    assert find_button("Carson (promo)") not in opponents


def test_the_games_depend_on_the_seed_and_recipe_and_not_on_the_name():
    def seeds(name, recipe, seed):
        return [game.seed for game in islice(matchups(Button(name, recipe), seed), 5)]

    assert seeds("Ann", "(4)", 1) == seeds("Bob", "(4)", 1)
    assert seeds("Ann", "(4)", 1) != seeds("Ann", "(4)", 2)
    assert seeds("Ann", "(4)", 1) != seeds("Ann", "(6)", 1)


def test_batches_add_up_to_one_run():
    button = Button("Ann", "(4) (8) (10) (12) (20)")
    whole = win_rate(button, 4, seed=1)
    assert whole.games == 4
    assert win_rate(button, 1, seed=1) + win_rate(button, 3, seed=1, start=1) == whole


def test_a_hopeless_button_loses_from_either_seat(monkeypatch):
    monkeypatch.setattr("buttonmen.balance.legal_buttons", lambda: [find_button("Avis")])
    assert win_rate(Button("Ann", "(1)"), 2, seed=1) == WinRate(losses=2)


def test_a_draw_is_half_a_win():
    result = WinRate(wins=90, draws=20, losses=90)
    assert result.rate == 0.5
    assert result.margin == pytest.approx(0.0686, abs=0.0001)
    assert WinRate(wins=5).margin > 0.2
    assert WinRate().margin == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("wins", "losses", "passes"),
    [(80, 120, True), (120, 80, True), (79, 121, False), (121, 79, False), (99, 100, False)],
)
def test_a_pass_needs_200_games_and_40_to_60_percent(wins, losses, passes):
    assert WinRate(wins=wins, losses=losses).passes is passes


def test_the_standard_lets_one_in_ten_fail_narrowly():
    def meets(*percents):
        return meets_standard(WinRate(wins=each, losses=100 - each) for each in percents)

    assert meets(*[50] * 9, 67)
    assert meets(*[50] * 9, 33)
    assert not meets(*[50] * 8, 61)
    assert not meets(*[50] * 99, 68)
    assert not meets(*[50] * 99, 32)
