from buttonmen import Pass
from tests.support.notation import ANN, BOB, attack, kinds, seated, strike, table


def test_it_takes_exactly_two_dice_that_add_up_to_it():
    assert kinds("Y(12):7", "(4):3 (6):4") == {"Hoskins"}
    assert kinds("Y(12):8", "(4):3 (6):4") == kinds("Y(12):7", "(4):3 (6):3 (6):1") == set()


def test_the_opponent_gets_it_at_half_its_size_rounded_up():
    game = strike("Y(11):7", "Hoskins", "(4):3 (6):4")
    assert (game.rows, game.captured) == (("", ""), ("(4):3 (6):4", "Y(6):6"))
    assert game.scores == (10, 6)


def test_a_wildcard_is_not_halved():
    assert strike("Y(C):7", "Hoskins", "(4):3 (6):4").scores[BOB] == 16


def test_its_null_and_jolt_act_but_not_its_rage_dodge_or_rebound():
    game = strike("nJG_=Y(12):7", "Hoskins", "(4):3 (6):4")
    assert (game.rows[ANN], game.captured[ANN], game.again) == ("", "n(4):3 n(6):4", True)


def test_it_is_lost_even_if_the_targets_dodge_but_not_in_another_attack():
    assert strike("Y(12):7", "Hoskins", "_(4):3 _(6):4", rolls=[1, 1]).captured == ("", "Y(6):6")
    assert strike("Y(12):7", "Power", "(4):3", rolls=[2]).rows[ANN] == "Y(12):2"


def test_a_rebound_takes_it_first_at_its_full_size():
    assert strike("Y(12):7", "Hoskins", "=(4):3 =(6):4", rolls=[4]).captured[BOB] == "Y(12):7"


def test_it_forbids_a_pass():
    assert "cannot pass" in table("kY(12):7", "(4):3 (6):4").refusal(Pass())


def test_with_no_score_it_joins_its_owners_lost_dice_whole():
    game = seated("chaos", "Y(12):7 (4):1", "(4):3 (6):4 (8):8", "(4):1").play(attack(0, on=(0, 1)))
    assert game.lost == ("Y(12):7", "(4):3 (6):4", "")
