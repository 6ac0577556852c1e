from buttonmen import parse_recipe
from tests.support.notation import ANN, kinds, next_pick, strike, table


def test_it_scores_its_worth_captured_and_half_that_kept():
    assert table("~[4](20):9", "~[30](6):1").scores == (2, 15)
    assert strike("(6):5", "Power", "~[4](20):2", [1]).scores == (3 + 4, 0)


def test_with_no_number_it_is_worth_four():
    assert parse_recipe("~(20)") == parse_recipe("~[4](20)")


def test_it_fights_at_its_real_size():
    assert next_pick("~[4](20):9", "Power", "(6):1") == list(range(1, 21))
    assert kinds("s~[4](20):9", "(20):20") == {"Shadow"}


def test_poison_applies_to_its_worth():
    assert strike("p~[6](20):5", "Power", "p~[4](20):2", [1]).scores == (-6 - 2, 0)


def test_value_and_null_override_it():
    assert table("v~[4](20):9", "n~[4](20):9").scores == (4.5, 0)
    assert strike("v(6):5", "Power", "~[4](20):3", [2]).scores == (1 + 3, 0)


def test_its_worth_outlasts_a_change_of_size():
    assert strike("H~[4](12):5", "Power", "(0):0", [1]).scores == (2, 0)


def test_both_pieces_of_a_split_keep_the_worth():
    assert strike("~[6](20):5", "Power", "%(4):1", [1, 2]).rows[ANN] == "~[6](10):1 ~[6](10):2"


def test_a_doppelganger_takes_the_worth_and_a_morphing_die_does_not():
    assert strike("D(6):5", "Power", "~[8](20):1", [1]).rows[ANN] == "~[8](20):1"
    assert strike("m(6):5", "Power", "~[8](20):1", [1]).rows[ANN] == "m(20):1"
