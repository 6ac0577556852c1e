import pytest

from buttonmen import Pass
from tests.support.notation import ANN, BOB, EVE, attack, kinds, seated, strike, table


def test_it_steals_a_die_of_equal_or_lower_value_and_makes_no_power_attack():
    assert kinds("$(10):5", "(20):4") == {"Thief"}
    assert kinds("$(10):5", "(20):5") == {"Thief", "Skill"}
    assert kinds("$(10):5", "(20):6") == set()


def test_the_stolen_die_is_rerolled_and_the_thief_scores_half_for_its_owner():
    game = strike("$(9):7", "Thief", "s(20):4", rolls=[17])
    assert (game.rows, game.captured) == (("s(20):17", ""), ("$(5):5", ""))
    assert game.scores == (10 + 5, 0)


def test_it_forbids_a_pass_and_ornery_dice_reroll_once():
    assert "cannot pass" in table("$(10):5", "(20):4").refusal(Pass())
    game = strike("$(10):5", "Thief", "o(20):4", beside="o(4):1", rolls=[9, 3])
    assert game.rows[ANN] == "o(20):9 o(4):3"


def test_it_is_not_a_capture():
    game = strike("J%nv$(10):5", "Thief", "GJ%_=(20):4", rolls=[9])
    assert (game.rows, game.again) == (("GJ%_=(20):9", ""), False)


@pytest.mark.parametrize("target", ["d(4):4", "`(4):4", "(8):6"])
def test_stealth_and_warrior_dice_are_safe_and_fire_cannot_help(target):
    assert "Thief" not in kinds("$(10):5", target, beside="F(6):6")


def test_stealing_the_last_die_ends_the_round_and_it_goes_home():
    game = table("$(10):5", "(20):4").play(attack(0, on=0), rolls=[9, 1, 2])
    assert (game.position.wins, game.rows) == ((1, 0), ("$(10):1", "(20):2"))


def test_with_no_score_the_thief_is_left_with_the_player_it_robbed():
    game = seated("fifth-wheel", "$(10):5", "(4):1", "(4):1", "(4):1", "(20):4")
    game.play(attack(0, on=0, defender=EVE), rolls=[9])
    assert (game.rows[ANN], game.lost[EVE], game.position.to_act) == ("(20):9", "$(10):5", (BOB,))
    assert game.log[-1].startswith("Eve, the referee, was knocked out.")
