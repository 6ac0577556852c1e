import pytest

from buttonmen import Pass, TagIn, Teleport
from tests.support.notation import ANN, CY, power, seated, table


def targets(own, theirs):
    return {move.targets for move in table(own, theirs).moves() if hasattr(move, "targets")}


def test_it_cannot_be_attacked_while_another_die_can():
    assert targets("(8):5", "X(12):2 (4):3") == {(1,)}
    assert table("(8):5", "X(12):2 (4):3").refusal(power(0, on=0)) == (
        "A Treasure die cannot be attacked while you can attack another die."
    )


def test_otherwise_it_must_be_attacked():
    game = table("(8):5", "X(12):2 (8):8")
    assert game.moves() == [power(0, on=0)]
    assert game.refusal(Pass()) == "You have an attack, so you cannot pass."


def test_an_attack_that_needs_a_warrior_does_not_protect_it():
    assert targets("(8):5 `(3):3", "X(12):2 (8):8") == {(0,), (1,)}


def test_treasure_dice_do_not_protect_each_other():
    assert targets("(8):5", "X(12):2 X(4):3") == {(0,), (1,)}


def test_it_is_not_taken_along_with_another_die():
    assert targets("z(8):5", "X(12):2 (4):3") == {(1,)}


def test_it_is_no_protection_against_a_tag_or_a_teleport():
    assert Teleport(0, 0) in table("T(8):5", "X(12):2 (4):3").moves()
    game = seated("tag-team", "X(6):3 (6):4", "(4):2", "(8):3 (8):4", "(6):6", turn=CY)
    assert TagIn((0,), 0, ANN) in game.moves()


@pytest.mark.parametrize(("die", "kept", "captured"), [("X(12)", 12, 12), ("pX(12)", -12, -6)])
def test_it_scores_in_full_if_kept(die, kept, captured):
    game = table("(0):0 (8):5", f"{die}:2 (8):8")
    assert game.scores[1] - 4 == kept
    assert game.play(power(1, on=0), rolls=[1]).scores[0] - 4 == captured
