from itertools import product

import pytest

from buttonmen.computer import appraise
from buttonmen.dice import Die
from buttonmen.recipes import parse_recipe, write_recipe
from tests.support.notation import new_game, strike, table


def test_every_part_is_written_and_rolled():
    assert write_recipe(parse_recipe("(10,10,1) (X,4,X)")) == "(10,10,1) (X,4,X)"
    assert new_game("(10,10,1)", "(4)", rolls=[7, 9, 1, 2]).rows[0] == "(10,10,1):17"


def test_every_part_grows():
    assert strike("H(2,4,6):9", "Power", "(4):1", rolls=[4, 6, 8]).rows[0] == "H(4,6,8):18"


def test_a_split_keeps_every_side_and_is_as_even_as_it_can_be():
    for sides in product(range(4), repeat=4):
        first, second = Die(sides).split()
        assert tuple(map(sum, zip(first.sides, second.sides, strict=True))) == sides
        assert abs(first.size - second.size) <= 1


@pytest.mark.parametrize(("twin", "exact"), [("(2,2,2):6", True), ("(9,9,9,9,9,9):6", False)])
def test_the_computer_is_exact_only_if_it_can_count_every_roll(twin, exact):
    position = table(twin, "(4):1 (20):19").position
    assert {each.exact for each in appraise(position, 0)} == {exact}
