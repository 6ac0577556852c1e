import pytest

from buttonmen import Pass
from tests.support.notation import ANN, power, strike, table


def test_it_rerolls_after_an_attack_that_it_had_no_part_in():
    assert strike("(6):5", "Power", "(4):1", [2, 7], beside="o(8):1").rows[ANN] == "(6):2 o(8):7"


def test_as_an_attacker_it_rerolls_only_once():
    assert strike("o(6):5", "Power", "(4):1", [2]).rows[ANN] == "o(6):2"


def test_a_failed_trip_and_a_boom_count():
    assert (
        strike("t(6):5", "Trip", "(4):1", [1, 4, 7], beside="o(8):1").rows[ANN] == "t(6):1 o(8):7"
    )
    assert strike("b(6):5", "Boom", "(4):1", [4, 7], beside="o(8):1").rows[ANN] == "o(8):7"


def test_it_does_not_reroll_after_a_pass_or_on_the_opponents_turn():
    game = table("o(8):1 (4):1", "(6):5").play(Pass()).play(power(0, on=1), rolls=[2])
    assert game.rows[ANN] == "o(8):1"


@pytest.mark.parametrize(
    ("die", "draw", "after"),
    [
        ("oH(8)", [], "oH(10)"),
        ("oh(8)", [], "oh(6)"),
        ("o(X=8)?", [12], "o(X=12)?"),
        ("o(X=8)&", [14], "o(X=14)&"),
    ],
)
def test_each_reroll_resizes_a_mighty_weak_mood_or_mad_die(die, draw, after):
    game = strike("(6):5", "Power", "(4):1", [2, *draw, 3], beside=f"{die}:1")
    assert game.rows[ANN] == f"(6):2 {after}:3"


def test_turbo_and_time_and_space_do_not_act():
    game = strike("(6):5", "Power", "(4):1", [2, 3], beside="o^(X=8)!:1", turbo={1: 20})
    assert (game.rows[ANN], game.again) == ("(6):2 o^(X=8)!:3", False)


def test_a_warrior_does_not_reroll_until_it_is_in_play():
    assert strike("(6):5", "Power", "(4):1", [2], beside="o`(8):8").rows[ANN] == "(6):2 o`(8):8"


def test_it_rerolls_before_the_round_is_scored():
    game = table("(6):5 oH(20):1", "(4):1", wins_needed=(1, 1)).play(power(0, on=0), rolls=[2, 3])
    assert game.scores == (3 + 15 + 4, 0)
