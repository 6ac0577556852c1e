import pytest

from buttonmen import Choose
from tests.support.notation import ANN, new_game, next_pick, strike


@pytest.mark.parametrize(
    ("letter", "low", "high"), [("X", 4, 20), ("Y", 2, 20), ("V", 6, 12), ("P", 2, 30)]
)
def test_it_draws_from_the_even_sizes_in_its_range(letter, low, high):
    assert next_pick(f"({letter}=7)&:5", "Power", "(4):1") == list(range(low, high + 1, 2))


def test_it_starts_at_the_chosen_size_even_an_odd_one():
    assert new_game("(X)&", "(6)").play(Choose({"X": 7}), rolls=[7, 1]).rows[ANN] == "(X=7)&:7"


def test_one_draw_serves_both_halves_of_a_twin():
    assert strike("(X=7,X=7)&:5", "Power", "(4):1", [14, 1, 2]).rows[ANN] == "(X=14,X=14)&:3"


@pytest.mark.parametrize("form", ["7", "4/20=20"])
def test_it_does_nothing_without_a_swing_letter(form):
    assert strike(f"({form})&:5", "Power", "(4):1", [2]).rows[ANN] == f"({form})&:2"


def test_it_draws_after_mood_and_before_the_ladder():
    assert strike("h(X=7)&?:5", "Power", "(4):1", [4, 18, 2]).rows[ANN] == "h(X=16)&?:2"
