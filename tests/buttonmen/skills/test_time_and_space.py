import pytest

from buttonmen import TakeChance
from tests.support.notation import ANN, new_game, power, strike


@pytest.mark.parametrize(("roll", "again"), [(3, True), (4, False)])
def test_an_odd_roll_as_an_attacker_earns_a_turn_and_it_keeps_the_skill(roll, again):
    game = strike("^(6):5", "Power", "(4):1", [roll])
    assert (game.rows[ANN], game.again) == (f"^(6):{roll}", again)


@pytest.mark.parametrize(("rolls", "again"), [([1, 2], True), ([1, 3], False)])
def test_a_twin_goes_by_its_total(rolls, again):
    assert strike("^(4,4):5", "Power", "(4):1", rolls).again == again


def test_a_failed_trip_counts():
    assert strike("^t(6):2", "Trip", "(8):1", [3, 8]).again


@pytest.mark.parametrize("rolls", [[3, 2, 4], [4, 2, 3]], ids=["trip", "morph"])
def test_either_roll_of_a_morphing_trip_counts(rolls):
    assert strike("^tm(6):2", "Trip", "(8):1", rolls).again


def test_a_roll_as_a_target_does_not_count():
    assert not strike("t(6):2", "Trip", "^(8):1", [2, 7]).again


def test_opening_and_chance_rolls_do_not_count():
    game = new_game("^c(8) (4)", "(6) (6)", rolls=[5, 4, 2, 3]).play(TakeChance(0), rolls=[1])
    assert not game.play(power(1, on=0), rolls=[1]).again
