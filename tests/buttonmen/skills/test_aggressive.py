import pytest

from buttonmen import TagIn
from tests.support.notation import ANN, CY, kinds, new_game, seated, strike, table, ways


@pytest.mark.parametrize(
    ("attackers", "targets", "expected"),
    [
        ("-(4):4", "(8):5", {"Power", "Skill"}),
        ("-(4):4", "(8):6", set()),
        ("-(4):2 -(4):3", "(8):7", {"Skill"}),
        ("(4):2", "-(8):3", {"Power", "Skill"}),
        ("(0):0", "-(8):1", {"Power", "Skill"}),
        ("(0):0", "-(0):0", {"Power", "Skill"}),
        ("-z(8):4", "(4):2 -(4):4", {"Speed"}),
        ("-#(8):4", "(4):2 (4):3", {"Rush"}),
        ("-s(8):4", "(8):4", set()),
        ("-k(8):2 (8):7", "(8):4", {"Skill"}),
        ("-(C):1", "(20):15", {"Power"}),
        ("-q(8):4", "(8):3", {"Power"}),
        ("-t(1):1", "(2,2):4", {"Trip"}),
    ],
)
def test_it_counts_one_more_attacking_and_one_less_attacked(attackers, targets, expected):
    assert kinds(attackers, targets) == expected


def test_a_trip_compares_what_the_new_rolls_count_as():
    game = strike("-t(4):1", "Trip", "(8):8", rolls=[3, 4])
    assert game.log[-2:] == [
        "Ann's d4 showing 3 counted as 4: Aggressive.",
        "The Trip took the d8, 4 against 4.",
    ]


def test_room_for_fire_help_goes_by_its_face():
    assert {way.kind for way in ways("-(4):3", "(8):5", "F(6):6")} == {"Power", "Skill"}
    assert not ways("-(4):3", "(8):6", "F(6):6")


def test_initiative_scores_and_tags_go_by_its_face():
    assert new_game("-(6)", "(6) (6)", rolls=[2, 3, 3]).position.initiative == ANN
    assert table("-v(6):4", "(4):1").scores == (2, 2)
    game = seated("tag-team", "-(6):3", "(4):2", "-(8):3", "(6):6", turn=CY)
    assert TagIn((0,), 0, ANN) in game.moves()
