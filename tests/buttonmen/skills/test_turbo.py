import pytest

from tests.support.notation import ANN, power, strike, table, ways


def test_its_owner_names_any_size_in_its_range_or_either_option():
    assert [move.turbo[0] for move in ways("(V=6)!:5", "(4):1")] == list(range(6, 13))
    assert [move.turbo[0] for move in ways("(8/20=8)!:5", "(4):1")] == [8, 20]


def test_it_takes_the_size_before_it_rolls_and_others_of_its_letter_stay():
    game = strike("(X=4)!:3", "Power", "(4):1", [19], beside="(X=4):2", turbo={0: 19})
    assert game.rows[ANN] == "(X=19)!:19 (X=4):2"


def test_each_attacker_has_a_size_of_its_own():
    game = strike("(X=4)!:1 (X=4)!:2", "Skill", "(4):3", [1, 2], turbo={0: 5, 1: 9})
    assert game.rows[ANN] == "(X=5)!:1 (X=9)!:2"


def test_it_counts_on_the_last_attack_and_the_next_round_starts_at_the_chosen_size():
    game = table("(X=4)!:3", "(4):1").play(power(0, on=0, turbo={0: 20}), rolls=[9, 1, 2])
    assert (game.position.last_scores, game.rows[ANN]) == ((2 * (10 + 4), 0), "(X=4)!:1")


def test_each_swing_half_of_a_twin_takes_the_size_and_rolls_once():
    assert (
        strike("(V=6,V=6)!:3", "Power", "(4):1", [1, 2], turbo={0: 9}).rows[ANN] == "(V=9,V=9)!:3"
    )
    assert strike("(1,V=6)!:3", "Power", "(4):1", [1, 2], turbo={0: 9}).rows[ANN] == "(1,V=9)!:3"


def test_a_fixed_die_needs_no_size_and_keeps_its_own():
    assert strike("(6)!:3", "Power", "(4):1", [2]).rows[ANN] == "(6)!:2"


@pytest.mark.parametrize(("code", "size"), [("H", 16), ("h", 10)])
@pytest.mark.parametrize(("kind", "rolls"), [("Power", [3]), ("Trip", [3, 1])])
def test_with_mighty_or_weak_it_takes_the_size_moves_once_and_rolls_once(code, size, kind, rolls):
    game = strike(f"t{code}(X=9)!:3", kind, "(4):1", rolls, turbo={0: 12})
    assert game.rows[ANN] == f"t{code}(X={size})!:3"


@pytest.mark.parametrize("named", [{}, {0: 3}, {0: 21}, {1: 8}])
def test_a_missing_or_impossible_size_is_refused(named):
    refusal = table("(X=4)!:3", "(4):1").refusal(power(0, on=0, turbo=named))
    assert refusal == "Name the Turbo die's next size: 4 to 20."


@pytest.mark.parametrize("spare", [{2: 8}, {-1: 8}, {1: 201}, {1: -1}, {1: 10**30}])
def test_a_spare_size_is_refused_if_no_die_could_take_it(spare):
    refusal = table("(X=4)!:3 (6):1", "(4):1").refusal(power(0, on=0, turbo={0: 8} | spare))
    assert refusal == "A Turbo size is for one of your dice, and is 0 to 200."
