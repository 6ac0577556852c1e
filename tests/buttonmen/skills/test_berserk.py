import pytest

from buttonmen import Pass
from tests.support.notation import ANN, attack, kinds, strike, table


def berserk(attacker, rolls, targets="(4):1 (6):3", **more):
    return strike(attacker, "Berserk", targets, rolls, **more)


def test_it_takes_dice_that_total_its_value_then_halves_rounding_up_and_loses_berserk():
    game = berserk("B(9):4", [5])
    assert (game.rows, game.captured[ANN]) == (("(5):5", ""), "(4):1 (6):3")


def test_the_total_must_be_exact():
    assert kinds("B(9):5", "(4):1 (6):3") == set()


def test_it_never_joins_a_skill_attack():
    assert kinds("B(9):4", "(6):4") == {"Power", "Berserk"}
    assert kinds("B(9):4 (4):1", "(6):5") == set()


def test_a_power_attack_costs_it_nothing():
    assert strike("B(9):4", "Power", "(6):4", [9]).rows[ANN] == "B(9):9"


@pytest.mark.parametrize(
    ("twin", "halved"), [("4,3", "2,2"), ("3,3", "2,1"), ("3,4", "2,2"), ("4,4", "2,2")]
)
def test_a_twin_becomes_the_larger_piece_of_a_split_or_the_first_of_equals(twin, halved):
    assert berserk(f"B({twin}):4", [1, 1]).rows[ANN] == f"({halved}):2"


def test_it_keeps_its_letter_or_options_even_outside_them():
    assert berserk("B(X=5):4", [1]).rows[ANN] == "(X=3):1"
    assert berserk("B(4/20=20):4", [1]).rows[ANN] == "(4/20=10):1"


def test_with_mighty_or_weak_it_halves_and_then_moves_on_the_ladder():
    assert berserk("BH(20):4", [1]).rows[ANN] == "H(12):1"
    assert berserk("Bh(20):4", [1]).rows[ANN] == "h(8):1"


@pytest.mark.parametrize("code", "?&")
def test_with_mood_or_mad_it_halves_and_then_draws_from_the_full_range(code):
    assert berserk(f"B(X=8){code}:4", [20, 1]).rows[ANN] == f"(X=20){code}:1"


def test_with_turbo_it_halves_and_then_takes_the_named_size_and_one_roll():
    assert berserk("B(X=8)!:4", [1], turbo={0: 19}).rows[ANN] == "(X=19)!:1"


@pytest.mark.parametrize(("attacker", "target"), [("%B(9):4", "(6):4"), ("B(9):4", "%(6):4")])
def test_with_or_on_radioactive_it_halves_and_then_decays(attacker, target):
    assert berserk(attacker, [1, 2], target).rows[ANN] == "(3):1 (2):2"


def test_with_morphing_one_target_undoes_the_halving_and_more_do_not():
    assert berserk("Bm(9):4", [1], "(12):4").rows[ANN] == "m(12):1"
    assert berserk("Bm(9):4", [1]).rows[ANN] == "m(5):1"


def test_with_speed_the_player_picks_and_a_speed_attack_costs_nothing():
    assert kinds("Bz(9):4", "(4):1 (6):3") == {"Speed", "Berserk"}
    assert strike("Bz(9):4", "Speed", "(4):1 (6):3", [9]).rows[ANN] == "Bz(9):9"


def test_a_berserk_warrior_can_never_enter_play():
    assert table("B`(4):4 (4):1", "(6):4 (6):5").moves() == [Pass()]


def test_the_next_round_restores_its_size_and_skill():
    game = table("B(9):4", "(6):4").play(attack(0, on=0, kind="Berserk"), rolls=[1, 9, 2])
    assert game.rows == ("B(9):9", "(6):2")
