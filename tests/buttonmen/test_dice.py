import pytest

from buttonmen import Die
from tests.support.notation import die, new_game

NOTATION = {
    "(6):4": Die((6,), 4),
    "(0):0": Die((0,), 0),
    "sp(20):11": Die((20,), 11, skills="sp"),
    "p(X=7):3": Die((7,), 3, skills="p", letters=("X",)),
    "(4/20=20):13": Die((20,), 13, options=(4, 20)),
    "(8,12):17": Die((8, 12), 17),
    "(V=6,V=6):9": Die((6, 6), 9, letters=("V", "V")),
    "s(X=7)!:3": Die((7,), 3, skills="s!", letters=("X",)),
    "(C):13": Die((20,), 13, wild=True),
    "~[4](20):9": Die((20,), 9, skills="~", worth=4),
    "(1,Y=10):5": Die((1, 10), 5, letters=("", "Y")),
}


@pytest.mark.parametrize(("text", "meant"), NOTATION.items(), ids=NOTATION)
def test_a_die_prints_in_notation_that_reads_back(text, meant):
    assert str(meant) == text
    assert die(text) == meant


@pytest.mark.parametrize(
    ("text", "minimum", "size"),
    [("(6):4", 1, 6), ("(0):0", 0, 0), ("(8,12):9", 2, 20), ("(0,4):3", 1, 4)],
)
def test_minimum_and_size_are_the_sums_of_the_halves(text, minimum, size):
    assert (die(text).minimum, die(text).size) == (minimum, size)


def test_each_half_of_a_twin_is_a_roll_of_its_own():
    assert new_game("(4,12)", "(6)", rolls=[3, 11, 2]).rows == ("(4,12):14", "(6):2")


def test_a_size_of_zero_shows_zero_without_a_roll():
    assert new_game("(0) (0,4)", "(6)", rolls=[3, 2]).rows == ("(0):0 (0,4):3", "(6):2")
