from buttonmen import Phase
from tests.support.notation import BOB, new_game


def test_it_is_left_out_of_initiative():
    assert new_game("w(6) (6)", "(6)", rolls=[1, 4, 3]).waiting == (Phase.ATTACK, BOB)


def test_it_does_not_lengthen_a_level_list():
    assert new_game("w(6) (6)", "(6) (6)", rolls=[1, 3, 3, 6]).waiting == (Phase.ATTACK, BOB)
