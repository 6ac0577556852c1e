import pytest

from tests.support.notation import ANN, next_pick, power, strike, table

SIZES = {
    "P": [1, 2, 4, 6, 8, 10, 12, 20, 30],
    "R": [2, 4, 6, 8, 10, 12],
    "S": [6, 8, 10, 12, 20],
    "T": [2, 4, 6, 8, 10, 12],
    "U": [8, 10, 12, 20, 30],
    "V": [6, 8, 10, 12],
    "W": [4, 6, 8, 10, 12],
    "X": [4, 6, 8, 10, 12, 20],
    "Y": [1, 2, 4, 6, 8, 10, 12, 20],
    "Z": [4, 6, 8, 10, 12, 20, 30],
}


@pytest.mark.parametrize("letter", SIZES)
def test_it_draws_from_the_common_sizes_in_its_range(letter):
    assert next_pick(f"({letter}=8)?:5", "Power", "(4):1") == SIZES[letter]


def test_each_round_starts_at_the_chosen_size():
    game = table("(X=7)?:5", "(4):1").play(power(0, on=0), rolls=[20, 19, 1, 2])
    assert game.rows == ("(X=7)?:1", "(4):2")


def test_one_draw_serves_every_swing_half_and_no_fixed_one():
    assert strike("(X=7,X=7)?:5", "Power", "(4):1", [4, 1, 2]).rows[ANN] == "(X=4,X=4)?:3"
    assert strike("(3,X=7)?:5", "Power", "(4):1", [4, 1, 2]).rows[ANN] == "(3,X=4)?:3"


@pytest.mark.parametrize("form", ["7", "4/20=20"])
def test_it_does_nothing_without_a_swing_letter(form):
    assert strike(f"({form})?:5", "Power", "(4):1", [2]).rows[ANN] == f"({form})?:2"


@pytest.mark.parametrize(("code", "size"), [("H", 16), ("h", 10)])
def test_with_mighty_or_weak_it_draws_and_then_moves_on_the_ladder(code, size):
    game = strike(f"{code}(X=7)?:5", "Power", "(4):1", [12, 2])
    assert game.rows[ANN] == f"{code}(X={size})?:2"
