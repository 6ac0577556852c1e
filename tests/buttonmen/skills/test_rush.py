import pytest

from buttonmen import Decline, Focus, Phase
from tests.support.notation import ANN, BOB, attack, kinds, new_game, power, strike


def test_it_takes_exactly_two_dice_that_total_its_value():
    assert strike("#(8):5", "Rush", "(4):2 (6):3", [1]).captured[ANN] == "(4):2 (6):3"
    assert kinds("#(8):5", "(4):2 (6):2") == kinds("#(8):5", "(4):2 (6):2 (4):1") == set()
    assert kinds("#(8):5", "(6):5") == {"Power", "Skill"}


def test_any_die_may_do_so_to_a_pair_that_includes_one():
    assert kinds("(8):5", "(4):2 #(6):3") == {"Rush"}


def test_a_rush_die_that_takes_no_part_gives_no_such_right():
    assert kinds("(8):5", "(4):2 (6):3", beside="#(4):1") == set()


@pytest.mark.parametrize("code", "skFB")
def test_shadow_konstant_fire_and_berserk_dice_may_rush(code):
    assert "Rush" in kinds(f"{code}(8):5", "(4):2 #(6):3")


@pytest.mark.parametrize("code", "d`")
def test_stealth_and_warrior_dice_are_barred_on_both_sides(code):
    assert kinds(f"{code}#(5):5", "(4):2 (6):3") == kinds("#(8):5", f"(4):2 {code}(3):3") == set()


def test_by_default_it_has_no_say_in_initiative():
    assert new_game("#(8)", "(6)", rolls=[6, 3]).waiting == (Phase.ATTACK, BOB)


def test_under_first_move_rush_it_also_acts_as_a_focus_die():
    game = new_game("#(8)", "(6) g(4)", rolls=[6, 3, 1], first_move_rush=True)
    assert game.moves() == [Decline(), Focus({0: 1}), Focus({0: 2})]
    game.play(Focus({0: 2}))
    assert game.refusal(power(0, on=1), ANN) == "A dizzy die cannot attack on this turn."


def test_under_first_move_rush_it_still_makes_rush_attacks():
    game = new_game("#(8) (4)", "(6) (6)", rolls=[5, 1, 2, 3], first_move_rush=True)
    assert attack(0, on=(0, 1), kind="Rush") in game.moves()
