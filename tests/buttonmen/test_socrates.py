"""Socrates borrows an opposing die for a Skill attack."""

import pytest

from buttonmen import Pass, TagIn
from tests.support.notation import ANN, CY, DEE, attack, seated, table

BORROW = attack(0, on=(0, 1))


def socrates(own, theirs, their_special=""):
    return table(own, theirs, specials=("socrates", their_special))


def test_the_higher_die_is_taken_and_the_borrowed_one_is_rerolled():
    game = socrates("(4):3", "(20):7 (6):4").play(BORROW, rolls=[6, 1])
    assert (game.rows, game.captured[ANN]) == (("(4):1", "(6):6"), "(20):7")
    assert game.log[:3] == [
        "Ann took a d20 showing 7 with a Socratic attack from a d4 showing 3.",
        "Ann borrowed Bob's d6 showing 4 for the attack.",
        "The d6 rerolled from 4 to 6.",
    ]


def test_a_wrong_total_is_explained():
    refusal = socrates("(4):3", "(6):4 (20):8").refusal(BORROW)
    assert refusal == "Your 3 and their 4 make 7, but their other die shows 8."


def test_no_other_button_can():
    game = table("(4):3", "(6):4 (20):7")
    assert game.moves() == [Pass()]
    assert "cannot borrow" in game.refusal(attack(0, on=(0, 1), kind="Socratic"))


def test_the_borrowed_die_counts_as_its_face_and_none_of_its_attack_skills_act():
    game = socrates("(4):3", "nJG%m^|g(6):4 (20):7").play(BORROW, rolls=[5, 1])
    assert (game.rows[1], game.captured[ANN], game.again) == ("nJG%m^|g(6):5", "(20):7", False)
    assert socrates("(4):3", "g(6):5 (20):7").moves() == [Pass()]


def test_it_is_a_skill_attack_of_two_dice_that_forbids_a_pass():
    game = socrates("(4):3", "(6):4 d%(20):7")
    assert "cannot pass" in game.refusal(Pass())
    assert game.play(BORROW, rolls=[1, 1]).rows[ANN] == "(4):1"


@pytest.mark.parametrize(
    ("own", "theirs", "special"),
    [
        ("B(4):3", "(6):4 (20):7", ""),
        ("(4):3", "(6):4 I(20):7", ""),
        ("(4):3", "I(6):4 (20):7", ""),
        ("(4):3", "`(4):4 (20):7", ""),
        ("(4):3", "(6):4 (20):7", "suffers-no-skill-attacks"),
    ],
)
def test_what_bars_a_skill_attack_bars_it(own, theirs, special):
    assert socrates(own, theirs, special).moves() == [Pass()]


def test_fire_cannot_help():
    game = socrates("(4):2 F(6):6", "(20):14 (20):17")
    assert "can help only" in game.refusal(attack(0, on=(0, 1), fire={1: 5}))


def test_it_can_punk_but_not_tag():
    pair = "(6):4 (20):7"
    game = seated("tag-team", pair, "(4):1", "(4):3", pair, turn=CY, specials={CY: "socrates"})
    assert not any(isinstance(move, TagIn) for move in game.moves())
    assert game.play(attack(0, on=(0, 1), defender=DEE), rolls=[1, 1]).lost[DEE] == "(20):7"
