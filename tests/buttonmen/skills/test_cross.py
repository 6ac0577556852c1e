import pytest

from buttonmen import Pass, TagIn
from tests.support.notation import CY, DEE, attack, kinds, seated, strike, table


@pytest.mark.parametrize(
    ("attackers", "target", "expected"),
    [
        ("x(4):3 (6):4", "(12):12", {"Cross"}),
        ("(6):4 x(4):3", "(12):12", {"Cross"}),
        ("(4):3 (6):4", "(12):12", set()),
        ("x(4):2 (6):2", "(12):4", {"Cross", "Skill"}),
        ("x(4):3 (6):2 (6):2", "(12):12", set()),
        ("x(4):3 d(6):4", "d(12):12", {"Cross"}),
        ("x(4):3 (6):4", "I(12):12", set()),
        ("x(4):3 B(6):4", "(12):12", set()),
        ("x(4):3 `(4):4", "(12):12", {"Cross"}),
        ("`x(3):3 `(4):4", "(12):12", set()),
        ("x(4):3 g(6):5", "(12):12", set()),
        ("x(4):3 k(6):4", "(12):12", {"Cross"}),
        ("-x(4):2 a(6):2", "(12):12", {"Cross"}),
    ],
)
def test_two_dice_take_their_product_wherever_they_could_make_a_skill_attack(
    attackers, target, expected
):
    assert kinds(attackers, target) == expected


def test_both_dice_are_rerolled():
    game = strike("x(4):3 (6):4", "Cross", "(12):12", rolls=[1, 2])
    assert game.rows == ("x(4):1 (6):2", "")
    assert "with a Cross attack" in game.log[0]


def test_it_is_inferred_and_a_wrong_product_is_explained():
    game = table("x(4):3 (6):4", "(12):12 (12):11")
    refusal = game.refusal(attack(0, 1, on=1, kind="Cross"))
    assert refusal == "3 times 4 is 12, but that die shows 11."
    assert game.play(attack(0, 1, on=0), rolls=[1, 1]).events[0].kind == "Cross"


def test_fire_cannot_help():
    game = table("x(4):3 (6):4 F(4):2", "(20):13")
    assert "can help only" in game.refusal(attack(0, 1, on=0, kind="Cross", fire={2: 1}))


@pytest.mark.parametrize(
    "specials", [("makes-no-skill-attacks", ""), ("", "suffers-no-skill-attacks")]
)
def test_a_special_that_forbids_skill_attacks_forbids_it(specials):
    assert table("x(4):3 (6):4", "(12):12", specials=specials).moves() == [Pass()]


def test_it_can_punk_but_not_tag():
    rows = ("(12):12", "(12):12", "x(4):3 (6):4", "(12):12")
    game = seated("chaos", *rows, turn=CY, rules={"punk": True})
    assert attack(0, 1, on=0, kind="Cross", defender=DEE) in game.moves()
    game = seated("tag-team", *rows, turn=CY)
    assert not any(isinstance(move, TagIn) for move in game.moves())
