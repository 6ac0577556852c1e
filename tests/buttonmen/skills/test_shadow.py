from buttonmen import Pass
from tests.support.notation import attack, power, skill, table, unordered


def shadow(*attackers, on):
    return attack(*attackers, on=on, kind="Shadow")


def test_shadow_takes_a_die_showing_from_its_own_value_up_to_its_size():
    moves = table("s(8):5", "(20):4 (20):5 (20):8 (20):9").moves()
    assert unordered(moves) == unordered([shadow(0, on=1), shadow(0, on=2), skill(0, on=1)])


def test_a_shadow_attacker_captures_and_rerolls():
    game = table("s(8):2", "(20):7 (4):1").play(shadow(0, on=0), rolls=[6])
    assert (game.rows, game.captured) == (("s(8):6", "(4):1"), ("(20):7", ""))


def test_a_target_out_of_reach_is_refused_with_the_reach():
    refusal = table("s(8):5", "(20):4").refusal(shadow(0, on=0))
    assert refusal == "That Shadow die takes dice showing 5 to 8, but the target shows 4."


def test_a_shadow_twin_reaches_to_the_sum_of_its_sizes():
    assert table("s(4,6):3", "(20):10 (20):11").moves() == [shadow(0, on=0)]


def test_a_shadow_die_makes_no_power_attack():
    game = table("s(8):5", "(20):4")
    assert game.refusal(power(0, on=0)) == "A Shadow die cannot make Power attacks."
    assert game.moves() == [Pass()]


def test_a_shadow_die_joins_skill_attacks():
    assert table("s(4):3 (6):6", "(20):9").moves() == [skill(0, 1, on=0)]


def test_a_shadow_die_is_an_ordinary_target():
    assert table("(8):5", "s(8):4").moves() == [power(0, on=0)]


def test_other_dice_make_no_shadow_attack():
    refusal = table("(8):5", "s(8):6").refusal(shadow(0, on=0))
    assert refusal == "That die cannot make Shadow attacks."
