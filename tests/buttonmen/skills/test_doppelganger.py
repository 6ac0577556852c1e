import pytest

from tests.support.notation import ANN, strike, ways


def copy(target, rolls, attacker="D(9):9", **more):
    return strike(attacker, "Power", target, rolls, **more)


@pytest.mark.parametrize("target", ["ps(12)", "(X=7)", "(4/20=20)", "z(C)"])
def test_it_is_replaced_by_a_rolled_copy_and_its_own_skills_go(target):
    game = copy(f"{target}:5", [3], attacker="DH(9):9")
    assert (game.rows[ANN], game.captured[ANN]) == (f"{target}:3", f"{target}:5")


def test_only_a_power_attack_copies():
    assert strike("D(9):5", "Skill", "p(12):5", [3]).rows[ANN] == "D(9):3"


@pytest.mark.parametrize("code", "nv")
def test_its_null_or_value_marks_the_captured_die_but_not_the_copy(code):
    game = copy("^(7):5", [3], attacker=f"{code}D(9):9")
    assert (game.rows[ANN], game.captured[ANN], game.again) == ("^(7):3", f"^{code}(7):5", True)


def test_its_jolt_gives_a_turn_first_and_its_ornery_is_gone():
    game = copy("(12):5", [3], attacker="DJo(9):9")
    assert (game.rows[ANN], game.again) == ("(12):3", True)


@pytest.mark.parametrize(
    ("target", "rolls", "after"),
    [
        ("H(12):5", [3], "H(16):3"),
        ("h(12):5", [3], "h(10):3"),
        ("(X=7)?:5", [20, 3], "(X=20)?:3"),
        ("(X=7)&:5", [18, 3], "(X=18)&:3"),
        ("M(8):8", [], "M(8):8"),
        ("o(8):8", [3], "o(8):3"),
    ],
)
def test_the_copys_skills_act_on_its_one_roll(target, rolls, after):
    assert copy(target, rolls).rows[ANN] == after


def test_the_copy_keeps_rage_and_jolt_and_the_targets_act_too():
    game = copy("JG(7):5", [3, 4])
    assert (game.rows, game.again) == (("JG(7):3", "J(7):4"), True)


def test_a_konstant_copy_gets_one_plain_roll_and_no_extra_turn():
    game = copy("kH^(12):5", [3])
    assert (game.rows[ANN], game.again) == ("kH^(12):3", False)


def test_the_copy_of_a_konstant_twin_is_rolled():
    assert copy("k(4,6):9", [1, 2]).rows[ANN] == "k(4,6):3"


def test_a_turbo_copy_takes_a_size_at_once_from_the_targets_letter_or_options():
    assert [move.turbo for move in ways("D(9):9", "(4/20=4)!:3")] == [{0: 4}, {0: 20}]
    assert copy("(X=7)!:5", [3], turbo={0: 15}).rows[ANN] == "(X=15)!:3"


def test_a_turbo_copy_that_decays_needs_no_size():
    assert copy("%(X=7)!:5", [1, 2]).rows[ANN] == "(X=4):1 (X=3):2"


def test_on_radioactive_it_copies_and_decays_and_both_pieces_grow_and_roll():
    assert copy("%H(12):5", [1, 2]).rows[ANN] == "H(8):1 H(8):2"


def test_its_own_radioactive_splits_the_copy():
    assert copy("p(12):5", [1, 2], attacker="%D(9):9").rows[ANN] == "p(6):1 p(6):2"
