import pytest

from buttonmen import Phase
from tests.support.notation import ANN, BOB, new_game, power, strike, table


def test_it_is_left_out_of_initiative():
    assert new_game("G(6) (6)", "(6)", rolls=[1, 4, 3]).waiting == (Phase.ATTACK, BOB)


def test_it_loses_rage_by_attacking():
    assert strike("G(6):5", "Power", "(4):1", [2]).rows[ANN] == "(6):2"


def test_captured_it_is_scored_and_leaves_a_rolled_duplicate_in_its_place():
    game = table("(6):5", "(4):4 G(8):2 (10):9").play(power(0, on=1), rolls=[1, 7])
    assert (game.rows[BOB], game.scores) == ("(4):4 (8):7 (10):9", (3 + 8, 2 + 4 + 5))


def test_taking_a_last_die_that_has_rage_does_not_end_the_round():
    game = table("(6):5", "G(8):2").play(power(0, on=0), rolls=[1, 7])
    assert (game.position.round, game.waiting) == (1, (Phase.ATTACK, BOB))


def test_the_replacement_keeps_every_other_skill():
    assert strike("(6):5", "Power", "G%Jp(8):2", [1, 2, 7]).rows[BOB] == "%Jp(8):7"


@pytest.mark.parametrize("die", ["H(7)", "h(7)", "(X=7)?", "(X=7)&", "(X=7)!"])
def test_the_replacements_first_roll_does_not_resize_it(die):
    assert strike("(6):5", "Power", f"G{die}:2", [1, 7]).rows[BOB] == f"{die}:7"


@pytest.mark.parametrize(("code", "kind"), [("z", "Speed"), ("B", "Berserk"), ("#", "Rush")])
def test_each_of_several_leaves_a_replacement(code, kind):
    assert strike(f"{code}(6):5", kind, "G(8):2 G(4):3", [1, 7, 4]).rows[BOB] == "(8):7 (4):4"


def test_a_tripped_die_is_replaced_at_the_size_it_had_grown_to():
    assert strike("t(6):5", "Trip", "GH(8):2", [5, 4, 10]).rows[BOB] == "H(10):10"


def test_a_failed_trip_leaves_the_target_its_rage():
    assert strike("t(6):5", "Trip", "G(8):2", [3, 4]).rows[BOB] == "G(8):4"
