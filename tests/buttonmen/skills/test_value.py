from tests.support.notation import ANN, BOB, strike, table


def test_its_worth_is_its_value():
    assert table("v(20):7", "v(4,4):8").scores == (3.5, 4)
    assert strike("(6):5", "Power", "v(20):2", [1]).scores == (3 + 2, 0)


def test_what_it_helps_to_capture_scores_the_value_it_showed():
    game = strike("v(6):2 (6):3", "Skill", "(20):5", [4, 1])
    assert (game.captured[ANN], game.scores) == ("v(20):5", (2 + 3 + 5, 0))


def test_with_poison_it_costs_its_value_kept_and_half_that_captured():
    assert table("pv(20):7", "(4):1").scores == (-7, 2)
    assert strike("(6):5", "Power", "pv(20):3", [1]).scores == (3 - 1.5, 0)


def test_a_trip_converts_only_a_captured_target_at_its_new_roll():
    assert strike("vt(6):5", "Trip", "(20):9", [4, 3]).scores == (2 + 3, 0)
    assert strike("vt(6):5", "Trip", "(20):9", [4, 5]).rows[BOB] == "(20):5"


def test_a_captured_rage_die_is_converted_and_its_replacement_is_not():
    game = strike("v(6):5", "Power", "G(20):2", [1, 9])
    assert (game.captured[ANN], game.rows[BOB]) == ("Gv(20):2", "(20):9")
