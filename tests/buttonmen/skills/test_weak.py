import pytest

from tests.support.notation import ANN, new_game, strike


@pytest.mark.parametrize(
    ("size", "shrunk"),
    [
        (99, 30),
        (30, 20),
        (20, 16),
        (16, 12),
        (13, 12),
        (12, 10),
        (10, 8),
        (8, 6),
        (6, 4),
        (4, 2),
        (2, 1),
    ],
)
def test_it_moves_to_the_first_smaller_size_before_it_rerolls(size, shrunk):
    assert strike(f"h({size}):1", "Power", "(4):1", [1]).rows[ANN] == f"h({shrunk}):1"


def test_zero_and_one_stay():
    assert strike("h(0,1):1", "Power", "(4):1", [1]).rows[ANN] == "h(0,1):1"


def test_it_does_not_shrink_on_the_opening_roll():
    assert new_game("h(8)", "(6)", rolls=[1, 2]).rows[ANN] == "h(8):1"


def test_each_half_of_a_twin_moves():
    assert strike("h(4,20):5", "Power", "(4):1", [1, 2]).rows[ANN] == "h(2,16):3"


def test_it_scores_at_the_size_it_has_come_to():
    assert strike("h(20):5", "Power", "(4):1", [1]).scores == (8 + 4, 0)
