import pytest
from msgspec.structs import replace

from buttonmen import Choose
from buttonmen.computer import appraise
from buttonmen.randomness import TapeExhausted
from tests.support.notation import ANN, BOB, new_game, power


def opened(theirs, rolls, size=13):
    game = new_game("(7/13)", theirs, specials=("shamrock", ""))
    return game.play(Choose(options=(size,)), rolls)


def test_a_13_rolls_as_a_d12_whose_7_is_13_and_scores_13():
    game = opened("(13)", rolls=[7, 7])
    assert (game.rows, game.scores) == (("(7/13=13):13", "(13):7"), (6.5, 6.5))
    with pytest.raises(TapeExhausted) as need:
        opened("(13)", rolls=[])
    assert list(need.value.options) == list(range(1, 13))


def test_a_7_is_an_ordinary_die():
    assert opened("(4)", rolls=[7, 1], size=7).rows[ANN] == "(7/13=7):7"


def test_a_copy_rolls_the_same_way():
    game = new_game("(13) (13)", "D(20) (4)", rolls=[2, 2, 9, 1], specials=("shamrock", ""))
    assert game.play(power(0, on=0), rolls=[7]).rows[BOB] == "(13):13 (4):1"


def test_the_computer_knows_its_faces():
    """Having taken the d1, she wins by rolling 8 or more, which six faces of the twelve do."""
    game = new_game("(13)", "(1) (7)", rolls=[1, 1, 7], specials=("shamrock", ""))
    game.position = replace(game.position, to_act=(ANN,))
    best = appraise(game.position, ANN)[0]
    assert (best.chance, best.exact) == (pytest.approx(6 / 12), True)
