import pytest

from tests.support.notation import ANN, strike


@pytest.mark.parametrize("form", ["12", "X=7", "4/20=20", "C"])
def test_it_takes_the_targets_form_keeps_its_own_skills_and_is_rolled(form):
    assert strike("mp(V=6):5", "Power", f"s({form}):4", [3]).rows[ANN] == f"mp({form}):3"


@pytest.mark.parametrize("code", "kM")
def test_morphed_from_a_konstant_or_maximum_twin_it_is_rolled_by_its_own_skills(code):
    assert strike("m(8):8", "Power", f"{code}(2,4):6", [1, 2]).rows[ANN] == "m(2,4):3"


def test_every_morphing_die_in_a_skill_attack_morphs():
    game = strike("m(4):1 (4):1 m(6):2", "Skill", "(12):4", [1, 2, 3])
    assert game.rows[ANN] == "m(12):1 (4):2 m(12):3"


def test_it_does_not_morph_after_taking_several_dice():
    assert strike("mz(6):5", "Speed", "(12):4 (8):1", [3]).rows[ANN] == "mz(6):3"


@pytest.mark.parametrize(("code", "size"), [("H", 16), ("h", 10)])
def test_with_mighty_or_weak_it_morphs_and_then_moves_on_the_ladder(code, size):
    assert strike(f"m{code}(6):5", "Power", "(12):4", [3]).rows[ANN] == f"m{code}({size}):3"


@pytest.mark.parametrize("code", "?&")
def test_with_mood_or_mad_it_draws_nothing_now_and_later_by_the_letter_it_took(code):
    game = strike(f"mz(V=6){code}:5", "Power", "(Z=9):4", [5])
    assert game.rows[ANN] == f"mz(Z=9){code}:5"
    game = strike(game.rows[ANN], "Speed", "(4):2 (4):3", [30, 1])
    assert game.rows[ANN] == f"mz(Z=30){code}:1"


def test_after_a_trip_it_takes_the_targets_new_size_and_rolls_again():
    game = strike("tm(6):1", "Trip", "H(12):9", [5, 4, 15])
    assert (game.rows[ANN], game.captured[ANN]) == ("tm(16):15", "H(16):4")


def test_after_a_trip_it_does_not_move_on_the_ladder_again():
    assert strike("tmH(6):1", "Trip", "(12):9", [5, 4, 11]).rows[ANN] == "tmH(12):11"


def test_a_failed_trip_changes_nothing():
    assert strike("tm(6):1", "Trip", "(12):9", [3, 4]).rows == ("tm(6):3", "(12):4")


@pytest.mark.parametrize(("attacker", "target"), [("%m(9):5", "(12):4"), ("m(9):5", "%(12):4")])
def test_with_or_on_radioactive_it_morphs_once_and_then_decays(attacker, target):
    assert strike(attacker, "Power", target, [1, 2]).rows[ANN] == "m(6):1 m(6):2"
