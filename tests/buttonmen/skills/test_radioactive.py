import pytest

from tests.support.notation import ANN, strike


@pytest.mark.parametrize(
    ("attacker", "target"), [("%(9)", "(12)"), ("(9)", "%(12)"), ("%(9)", "%(12)")]
)
def test_the_attacker_splits_once_if_either_die_has_it(attacker, target):
    game = strike(f"{attacker}:5", "Power", f"{target}:4", [1, 2], beside="(6):6")
    assert (game.rows[ANN], game.captured[ANN]) == ("(5):1 (4):2 (6):6", f"{target}:4")


def test_nothing_splits_unless_it_is_one_die_on_one_die():
    assert strike("%(9):2 (4):2", "Skill", "%(12):4", [1, 2]).rows[ANN] == "%(9):1 (4):2"
    assert strike("%z(9):5", "Speed", "%(12):4 (4):1", [1]).rows[ANN] == "%z(9):1"


def test_a_one_splits_into_a_one_and_a_zero():
    assert strike("%(1):1", "Power", "(4):1", [1]).rows[ANN] == "(1):1 (0):0"


def test_a_twins_odd_sides_go_one_to_each_piece():
    assert strike("%(5,7):4", "Power", "(4):1", [1] * 4).rows[ANN] == "(3,3):2 (2,4):2"


def test_the_pieces_keep_their_letter_or_options_and_other_skills():
    assert strike("%p(X=5):4", "Power", "(4):1", [1, 2]).rows[ANN] == "p(X=3):1 p(X=2):2"
    assert strike("%(4/9=9):4", "Power", "(4):1", [1, 2]).rows[ANN] == "(4/9=5):1 (4/9=4):2"


def test_mood_mad_and_time_and_space_are_lost_before_they_act():
    game = strike("%^(X=9)?&:5", "Power", "(4):1", [1, 3])
    assert (game.rows[ANN], game.again) == ("(X=5):1 (X=4):3", False)


@pytest.mark.parametrize("named", [{}, {0: 20}])
def test_a_turbo_size_is_not_needed_and_is_ignored_if_named(named):
    assert (
        strike("(X=9)!:5", "Power", "%(12):1", [1, 2], turbo=named).rows[ANN] == "(X=5):1 (X=4):2"
    )


def test_jolt_earns_its_turn_first():
    game = strike("%J(8):5", "Power", "(4):1", [2, 2])
    assert (game.rows[ANN], game.again) == ("(4):2 (4):2", True)


def test_each_piece_moves_on_the_ladder_and_rolls_once():
    game = strike("%Ho(1,2):3", "Power", "(12):2", [1, 2, 1, 1])
    assert game.rows[ANN] == "Ho(2,2):3 Ho(1,2):2"


def test_after_a_trip_the_pieces_do_not_move_on_the_ladder():
    assert strike("%Ht(8):3", "Trip", "(12):2", [9, 2, 1, 2]).rows[ANN] == "Ht(5):1 Ht(5):2"


def test_a_failed_trip_splits_the_attacker_cures_the_target_and_keeps_an_earned_turn():
    game = strike("^t(8):1", "Trip", "%(12):2", [3, 9, 2, 4])
    assert (game.rows, game.again) == (("t(4):2 t(4):4", "(12):9"), True)


def test_in_a_trip_turbo_has_already_acted():
    game = strike("%t(X=4)!:1", "Trip", "(12):2", [9, 2, 1, 2], turbo={0: 20})
    assert game.rows[ANN] == "t(X=10):1 t(X=10):2"
