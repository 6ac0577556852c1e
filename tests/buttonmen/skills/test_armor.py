import pytest

from buttonmen import TagIn
from tests.support.notation import CY, DEE, attack, power, seated, skill, table


def test_its_value_is_added_to_its_owners_other_dice():
    game = table("(8):6 (8):7 (4):1", "(10):4 A(4):3")
    refusal = game.refusal(power(0, on=0))
    assert refusal == "Your die shows 6, but that die counts as 7, which is more."
    on_it = [move for move in game.moves() if move.targets == (0,)]
    assert on_it == [power(1, on=0), skill(1, on=0), skill(0, 2, on=0)]
    game.play(skill(0, 2, on=0), rolls=[1, 1])
    assert game.log[1] == "Bob's d10 showing 4 counted as 7: Armor."
    assert game.scores == (10 + 10, 2)


def test_several_add_up_and_do_not_protect_each_other():
    moves = table("(8):3 (12):9", "(10):4 A(4):3 A(4):2").moves()
    assert skill(1, on=0) in moves
    assert skill(0, on=1) in moves


def test_it_adds_nothing_to_attackers():
    assert "Your die shows 3" in table("(6):3 A(4):4", "(6):5").refusal(power(0, on=0))


def test_every_target_of_one_attack_gets_the_whole_amount():
    moves = table("z(12):9", "(4):2 (4):3 A(4):2").moves()
    assert [move.targets for move in moves if move.kind == "Speed"] == [(0, 1)]


def test_it_is_no_protection_against_a_trip():
    game = table("t(2):1", "(4):4 A(6):6").play(attack(0, on=0, kind="Trip"), rolls=[2, 2])
    assert game.captured[0] == "(4):2"
    assert not any("counted" in line for line in game.log)


@pytest.mark.parametrize(("armor", "total"), [("`A(4):4", 2), ("|A(4):3", 5)])
def test_it_lends_its_face_and_only_once_it_is_in_play(armor, total):
    assert skill(0, on=0) in table(f"(8):{total}", f"(6):2 {armor}").moves()


def test_evil_pairs_are_judged_before_the_armor_falls():
    game = table("E(8):3 E(8):4", "A(4):3 (6):2 (4):4")
    assert "counts as 5" in game.refusal(power(0, 1, on=(0, 1)))


def test_a_tag_goes_by_the_face():
    game = seated("tag-team", "(6):3 A(4):2", "(4):2", "(8):3", "(6):6", turn=CY)
    assert TagIn((0,), 0, 0) in game.moves()


def test_it_protects_against_a_punk():
    rows = ("(6):6", "(6):6", "(8):3 (8):5", "(6):3 A(4):2")
    game = seated("chaos", *rows, turn=CY, rules={"punk": True})
    punks = [move for move in game.moves() if getattr(move, "defender", None) == DEE]
    assert punks == [skill(1, on=0, defender=DEE)]
