import pytest

from buttonmen.recipes import write_recipe
from tests.support.notation import new_game


def recipes(theirs, special=""):
    game = new_game("", theirs, specials=("ashley-jay", special))
    return [write_recipe(seat.recipe) for seat in game.position.seats]


def test_fixed_dice_shrink_and_keep_their_skills():
    theirs = "(1) p(4) (9) (20) (6,8) (4,X) (4/20) (C) (X)"
    assert recipes(theirs) == ["(1) p(2) (8) (16) (4,6) (4,X) (4/20) (C) (X)", theirs]


@pytest.mark.parametrize(
    ("special", "theirs"), [("echo", "(4) (4) (10) (12) (X)"), ("ashley-jay", "(Y) (Y) (Y) (Y)")]
)
def test_with_nothing_to_copy_she_plays_four_y(special, theirs):
    assert recipes("", special) == ["(Y) (Y) (Y) (Y)", theirs]
