import pytest

from buttonmen import Focus, Pass
from tests.support.notation import ANN, kinds, new_game, power, skill, strike, table, ways


def helps(attackers, kind, target, beside):
    """Every way to set the Fire dice for such an attack."""
    return [move.fire for move in ways(attackers, target, beside) if move.kind == kind]


def test_it_makes_no_power_attack_but_may_make_others():
    assert kinds("F(6):5", "(8):4") == set()
    assert kinds("Fz(6):5", "(8):5") == {"Skill", "Speed"}


def test_it_is_turned_down_to_help_and_keeps_the_lower_value():
    game = strike("(8):4", "Power", "(10):6", [1], beside="F(6):5", fire={1: 3})
    assert game.rows == ("(8):1 F(6):3", "")


def test_a_power_attack_may_overshoot_as_far_as_the_fire_dies_minimum():
    assert helps("(20):4", "Power", "(10):6", "F(6):5") == [{1: 3}, {1: 2}, {1: 1}]


def test_a_power_attack_may_be_helped_when_it_needs_nothing():
    assert helps("(8):4", "Power", "(10):2", "F(6):3") == [{}, {1: 2}, {1: 1}]


def test_help_cannot_raise_a_die_past_its_size():
    assert helps("(6):4", "Power", "(10):6", "F(6):6") == [{1: 4}]
    refusal = table("(6):4 F(6):6", "(10):7").refusal(power(0, on=0, fire={1: 3}))
    assert refusal == "Help cannot raise dice past their size, so these can take 2 at most."


def test_a_skill_attack_takes_exactly_the_help_that_it_lacks():
    assert helps("(6):2 (6):3", "Skill", "(10):7", "F(6):6") == [{2: 4}]


def test_a_skill_attack_that_works_alone_takes_no_help():
    assert helps("g(8):5 (6):3", "Skill", "(10):7", "F(6):6") == [{}]


def test_headroom_limits_a_skill_attacks_help_whatever_each_die_contributes():
    # Subtracting the 3 leaves 2, which needs 4 of help; the dice have room for 1 + 1, or 1 + 3.
    assert helps("k(4):3 (6):5", "Skill", "(10):6", "F(6):6") == []
    assert helps("k(4):3 (8):5", "Skill", "(10):6", "F(6):6") == [{2: 2}]


def test_several_may_share_the_help():
    found = helps("(6):4", "Power", "(10):6", "F(6):3 F(6):2")
    assert sorted(found, key=len) == [{1: 1}, {1: 2, 2: 1}]


def test_an_attacker_cannot_also_help():
    refusal = table("F(6):3 (6):2", "(10):6").refusal(skill(0, 1, on=0, fire={0: 2}))
    assert refusal == "Only a Fire die that is in play and not attacking can give help."


@pytest.mark.parametrize("value", [0, 4])
def test_it_turns_only_down_and_only_to_a_face_it_has(value):
    refusal = table("(20):2 F(6):3", "(10):1").refusal(power(0, on=0, fire={1: value}))
    assert refusal == "That Fire die can show only 1 to 3."


def test_only_power_and_skill_attacks_can_be_helped():
    assert kinds("z(8):4", "(4):2 (4):3", beside="F(6):6") == set()


def test_an_attack_that_needs_help_is_compulsory():
    assert Pass() not in table("(8):4 F(6):3", "(10):6").moves()


def test_a_helper_is_not_a_second_attacker():
    assert kinds("(8):4", "d(10):6", beside="F(6):6") == set()


def test_queer_is_judged_before_help():
    assert kinds("q(8):4", "(10):5", beside="F(6):2") == {"Power", "Skill"}
    assert kinds("q(8):3", "(10):4", beside="F(6):2") == {"Shadow", "Skill"}


@pytest.mark.parametrize(
    "donor", ["FH(6)", "Fh(6)", "F(X=6)?", "FG(6)", "FJ(6)", "F(X=6)!", "Fn(6)", "Fv(6)"]
)
def test_giving_help_sets_off_no_other_skill(donor):
    game = strike("(8):4", "Power", "(10):6", [1], beside=f"{donor}:5", fire={1: 3})
    assert (game.rows[ANN], game.captured[ANN], game.again) == (f"(8):1 {donor}:3", "(10):6", False)


@pytest.mark.parametrize("code", "dsk")
def test_a_stealth_shadow_or_konstant_die_can_give_help(code):
    assert helps("(6):4", "Power", "(10):6", f"F{code}(6):5") == [{1: 3}]


def test_a_dizzy_die_can_give_help():
    game = new_game("(8) Ff(8)", "(6) (8)", rolls=[6, 8, 5, 7]).play(Focus({1: 3}))
    assert power(0, on=1, fire={1: 2}) in game.moves()


def test_a_warrior_gives_no_help_until_it_is_in_play():
    assert kinds("(8):4", "(10):6", beside="F`(6):6") == set()


def test_a_konstant_attacker_keeps_the_help_that_the_others_had_no_room_for():
    game = strike("k(8):3 (4):4", "Skill", "(10):9", [1], beside="F(6):6", fire={2: 4})
    assert game.rows[ANN] == "k(8):5 (4):1 F(6):4"


def test_the_other_attackers_room_is_used_first():
    game = strike("k(8):3 (5):4", "Skill", "(10):9", [1], beside="F(6):6", fire={2: 4})
    assert game.rows[ANN] == "k(8):4 (5):1 F(6):4"


def test_konstant_attackers_are_raised_in_row_order_each_as_far_as_its_size():
    game = strike("k(4):3 k(8):4", "Skill", "(10):10", beside="F(6):6", fire={2: 3})
    assert game.rows[ANN] == "k(4):4 k(8):6 F(6):3"


def test_a_konstant_attacker_that_subtracted_is_raised_too():
    game = strike("k(8):3 (6):6", "Skill", "(10):5", [1], beside="F(6):6", fire={2: 4})
    assert game.rows[ANN] == "k(8):5 (6):1 F(6):4"


def test_with_ornery_it_is_turned_down_and_then_rerolls():
    game = strike("(8):4", "Power", "(10):6", [1, 6], beside="Fo(6):5", fire={1: 3})
    assert game.rows[ANN] == "(8):1 Fo(6):6"


def test_a_twin_goes_no_lower_than_two_and_stays_down():
    assert helps("(8):4", "Power", "(10):6", "F(4,4):4") == [{1: 2}]
    game = strike("(8):4", "Power", "(10):6", [1], beside="F(4,4):4", fire={1: 2})
    assert game.rows[ANN] == "(8):1 F(4,4):2"
