import pytest

from tests.support.notation import ANN, new_game, strike


@pytest.mark.parametrize(
    ("size", "grown"),
    [(1, 2), (2, 4), (4, 6), (6, 8), (8, 10), (10, 12), (12, 16), (16, 20), (20, 30), (13, 16)],
)
def test_it_moves_to_the_first_larger_size_before_it_rerolls(size, grown):
    assert strike(f"H({size}):1", "Power", "(4):1", [grown]).rows[ANN] == f"H({grown}):{grown}"


@pytest.mark.parametrize("size", [30, 31, 99])
def test_thirty_or_more_stays(size):
    assert strike(f"H({size}):1", "Power", "(4):1", [1]).rows[ANN] == f"H({size}):1"


def test_it_does_not_grow_on_the_opening_roll():
    assert new_game("H(8)", "(6)", rolls=[1, 2]).rows[ANN] == "H(8):1"


def test_each_half_of_a_twin_moves_and_zero_becomes_one():
    assert strike("H(0,12):5", "Power", "(4):1", [1, 2]).rows[ANN] == "H(1,16):3"


def test_a_swing_die_may_leave_its_range_and_others_of_its_letter_stay():
    game = strike("H(V=12):5", "Power", "(4):1", [1], beside="(V=12):2")
    assert game.rows[ANN] == "H(V=16):1 (V=12):2"


@pytest.mark.parametrize(("size", "after"), [(8, 8), (9, 10), (1, 2)])
def test_with_weak_it_goes_down_and_then_up(size, after):
    assert strike(f"Hh({size}):1", "Power", "(4):1", [1]).rows[ANN] == f"Hh({after}):1"
