from tests.support.notation import ANN, BOB, strike, table


def test_it_is_worth_nothing_kept_or_captured():
    assert table("n(20):1", "(4):1").scores == (0, 2)
    assert strike("(6):5", "Power", "n(20):2", [1]).scores == (3, 0)


def test_every_die_that_it_helps_to_capture_becomes_null():
    assert strike("n(6):2 (6):3", "Skill", "(20):5", [1, 1]).captured[ANN] == "n(20):5"
    assert strike("nz(6):5", "Speed", "(20):2 (8):3", [1]).captured[ANN] == "n(20):2 n(8):3"


def test_it_overrides_poison_and_value():
    assert table("np(20):7", "nv(20):7").scores == (0, 0)
    assert strike("n(6):5", "Power", "pv(20):2", [1]).scores == (0, 0)


def test_a_trip_converts_only_a_captured_target():
    assert strike("nt(6):5", "Trip", "(20):9", [4, 4]).captured[ANN] == "n(20):4"
    assert strike("nt(6):5", "Trip", "(20):9", [4, 5]).rows[BOB] == "(20):5"


def test_a_captured_rage_die_is_converted_and_its_replacement_is_not():
    game = strike("n(6):5", "Power", "G(20):2", [1, 9])
    assert (game.captured[ANN], game.rows[BOB]) == ("Gn(20):2", "(20):9")
