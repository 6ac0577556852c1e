from buttonmen import Pass, Surrender
from tests.support.notation import ANN, BOB, attack, power, table

BOOM = attack(0, on=0, kind="Boom")


def orry(own, theirs="(8):8 (8):1"):
    return table(own, theirs, specials=("orry", ""))


def test_a_boom_earns_a_turn_in_which_he_cannot_boom():
    game = orry("b(4):1 b(4):1", "(8):8").play(BOOM, rolls=[7])
    assert game.log[-1] == "Ann earned an extra turn: Boom."
    assert game.refusal(BOOM) == "You cannot make a Boom attack straight after another."
    assert game.moves(ANN) == [Pass()]


def test_he_can_boom_again_on_his_next_turn():
    game = orry("b(4):1 b(4):1 b(4):1").play(BOOM, rolls=[7]).play(power(0, on=1), rolls=[2])
    game.play(power(0, on=0), rolls=[8], seat=BOB)
    assert BOOM in game.moves(ANN)


def test_jolt_adds_no_second_turn_but_a_third_turn_allows_a_boom():
    game = orry("Jb(4):1 Jb(4):1").play(BOOM, rolls=[7])
    assert sum("extra turn" in line for line in game.log) == 1
    assert BOOM not in game.moves(ANN)
    assert BOOM in game.play(power(0, on=1), rolls=[2]).moves(ANN)


def test_the_bar_does_not_outlast_the_round():
    game = orry("b(4):1 b(4):1").play(BOOM, rolls=[7]).play(Surrender(), rolls=[1, 1, 5, 5])
    assert BOOM in game.moves(ANN)


def test_other_attacks_and_other_buttons_earn_nothing():
    assert not orry("b(4):1").play(power(0, on=1), rolls=[2]).again
    assert not table("b(4):1 (4):1", "(8):8").play(BOOM, rolls=[7]).again
