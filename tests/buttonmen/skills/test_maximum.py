from tests.support.notation import ANN, new_game, power, skill, strike, table


def test_the_opening_roll_shows_its_size():
    assert new_game("M(8) M(4,6)", "(6)", rolls=[2]).rows[ANN] == "M(8):8 M(4,6):10"


def test_a_reroll_shows_its_size_after_any_resizing():
    assert strike("MH(8):8", "Power", "(4):1").rows[ANN] == "MH(10):10"


def test_turned_down_it_stays_so_until_its_next_roll():
    game = table("(8):4 FM(6):6", "(10):6 s(20):20 (4):4").play(
        power(0, on=0, fire={1: 4}), rolls=[1]
    )
    assert game.rows[ANN] == "(8):1 FM(6):4"
    game.play(power(1, on=0), rolls=[4]).play(skill(0, on=1))
    assert game.rows[ANN] == "FM(6):6"


def test_with_time_and_space_an_odd_size_earns_a_turn_on_every_attack():
    game = table("M^(7):7", "(4):1 (4):1 (4):1")
    assert game.play(power(0, on=0)).again
    assert game.play(power(0, on=0)).again
