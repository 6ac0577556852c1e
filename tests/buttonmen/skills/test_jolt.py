from buttonmen import Phase
from tests.support.notation import ANN, BOB, power, skill, strike, table


def test_attacking_earns_an_extra_turn_and_spends_jolt():
    game = strike("J(6):5", "Power", "(8):4", [2])
    assert (game.rows[ANN], game.again) == ("(6):2", True)


def test_capturing_it_earns_the_captor_an_extra_turn():
    assert strike("(6):5", "Power", "J(8):4", [2]).again


def test_it_does_nothing_while_other_dice_attack():
    game = strike("(6):5", "Power", "(8):4", [2], beside="J(6):1")
    assert (game.rows[ANN], game.again) == ("(6):2 J(6):1", False)


def test_several_causes_earn_one_turn():
    game = table("J(6):2 J^(6):3", "J(8):5 (4):1 (4):1").play(skill(0, 1, on=0), rolls=[2, 3])
    assert (game.rows[ANN], game.again) == ("(6):2 ^(6):3", True)
    assert not game.play(power(0, on=0), rolls=[2]).again


def test_an_extra_turn_can_earn_another():
    game = table("J(6):2 J(6):3", "(4):1 (4):1 (4):1").play(power(0, on=0), rolls=[2])
    assert game.play(power(1, on=0), rolls=[2]).again


def test_an_extra_turn_is_lost_when_the_round_ends():
    game = table("J(6):5", "(8):4").play(power(0, on=0), rolls=[2, 6, 1])
    assert (game.position.round, game.waiting) == (2, (Phase.ATTACK, BOB))
