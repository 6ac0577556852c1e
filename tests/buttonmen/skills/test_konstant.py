import pytest

from tests.support.notation import ANN, BOB, kinds, new_game, strike


def test_it_is_rolled_at_the_start_of_a_round():
    assert new_game("k(8)", "(6)", rolls=[5, 2]).rows[ANN] == "k(8):5"


def test_it_makes_no_power_attack_and_no_skill_attack_alone():
    assert kinds("k(8):5", "(8):5") == set()


def test_other_attacks_are_open_to_it():
    assert kinds("kszt(8):5", "(8):5") == {"Shadow", "Speed", "Trip"}


@pytest.mark.parametrize("total", [8, 2])
def test_it_adds_or_subtracts_and_keeps_its_value(total):
    assert strike("k(8):3 (6):5", "Skill", f"(10):{total}", [1]).rows[ANN] == "k(8):3 (6):1"


def test_two_may_attack_together_and_a_total_may_be_zero():
    assert kinds("k(8):3 k(6):3", "(0):0") == {"Skill"}


def test_with_stinger_it_adds_or_subtracts_anything_from_its_minimum_to_its_value():
    totals = [n for n in range(1, 10) if kinds("kg(8):2 (6):5", f"(10):{n}")]
    assert totals == [3, 4, 6, 7]


@pytest.mark.parametrize("die", ["kH(8)", "kh(8)", "k(X=8)?", "k(X=8)&", "ko(8)", "k^(8)"])
def test_skills_that_act_on_a_reroll_do_nothing(die):
    game = strike(f"{die}:3 (6):5", "Skill", "(10):8", [2], beside="koH(4):1")
    assert (game.rows[ANN], game.again) == (f"{die}:3 (6):2 koH(4):1", False)


def test_in_a_trip_it_keeps_its_value_on_either_side():
    assert strike("kt(8):3", "Trip", "(10):8", [3]).rows == ("kt(8):3", "")
    assert strike("t(8):3", "Trip", "k(10):8", [7]).rows == ("t(8):7", "k(10):8")


@pytest.mark.parametrize(
    ("attacker", "kind", "target", "rolls", "after"),
    [
        ("kH^mz(8):5", "Speed", "(12):5", [3], "kH^mz(12):3"),
        ("kHz(8):5", "Speed", "%(12):5", [3, 1], "kHz(4):3 kHz(4):1"),
        ("kH^B(8):5", "Berserk", "(12):5", [3], "kH^(4):3"),
    ],
    ids=["morphed", "decayed", "halved"],
)
def test_remade_it_gets_one_plain_roll(attacker, kind, target, rolls, after):
    game = strike(attacker, kind, target, rolls)
    assert (game.rows[ANN], game.again) == (after, False)


def test_its_rage_replacement_is_rolled():
    assert strike("(8):8", "Power", "kG(4,4):7", [1, 1, 2]).rows[BOB] == "k(4,4):3"
