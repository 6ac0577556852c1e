import pytest

from tests.support.notation import ANN, attack, kinds, strike, table


def test_two_dice_each_take_a_lower_die():
    game = strike(":(8):5 :(8):3", "Pai Gow", "(6):4 (4):2", rolls=[1, 2])
    assert (game.rows, game.captured[ANN]) == ((":(8):1 :(8):2", ""), "(6):4 (4):2")


def test_a_tie_is_not_enough():
    refusal = table(":(8):5 :(8):3", "(6):4 (4):3").refusal(attack(0, 1, on=(0, 1)))
    assert refusal == "Each Pai Gow die must be higher than its target, and 3 is not higher than 3."


def test_alone_or_in_a_skill_attack_it_is_ordinary():
    assert kinds(":(8):5", "(6):5") == {"Power", "Skill"}
    assert kinds(":(8):5 :(8):3", "(10):8") == {"Skill"}


def test_each_needs_a_target_of_its_own():
    game = table(":(8):5 :(8):3", "(6):1 (4):2")
    assert game.refusal(attack(0, 1, on=(0, 0))) == "A die can only be picked once."


def test_they_resolve_as_power_attacks_and_ornery_dice_reroll_once():
    game = strike("D:(8):5 :(8):3", "Pai Gow", "(6):4 (4):2", beside="o(4):1", rolls=[1, 2, 3])
    assert game.rows[ANN] == "(6):1 :(8):2 o(4):3"


@pytest.mark.parametrize("second", ["(8):3", "s:(8):3", "k:(8):3", "q:(8):3", "F:(8):3", ":(8):2"])
def test_both_must_be_pai_gow_dice_that_can_make_power_attacks_unhelped(second):
    assert kinds(f":(8):5 {second}", "(6):4 (4):2", beside="F(6):6") == set()
