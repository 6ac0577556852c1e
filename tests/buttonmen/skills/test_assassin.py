import pytest

from buttonmen import Pass, TagIn
from buttonmen.die_properties import captured_score
from tests.support.notation import ANN, CY, kinds, power, seated, skill, strike, table


def points_taken(game):
    return captured_score(game.position.seats[ANN].captured) / 2


@pytest.mark.parametrize(
    ("attackers", "targets", "expected"),
    [
        ("a(6):4", "(8):7", {"Power", "Skill"}),
        ("a(6):3", "(8):7", set()),
        ("a(6):1 (6):3", "(8):7", {"Skill"}),
        ("a(6):4 (6):3", "(8):7", set()),
        ("a(6):1 a(6):3", "(8):8", {"Skill"}),
        ("az(6):4", "(8):3 (8):3", {"Speed"}),
        ("at(1):1", "(2,2):4", {"Trip"}),
        ("(6):4", "a(8):7", set()),
    ],
)
def test_its_target_counts_as_half_rounded_up_once_and_always(attackers, targets, expected):
    assert kinds(attackers, targets) == expected


def test_attacks_that_it_does_not_join_are_as_usual():
    assert table("a(4):1 (6):3 (6):4", "(8):7").moves() == [skill(1, 2, on=0), skill(0, 1, on=0)]


def test_fire_helps_it_to_the_halved_value():
    assert table("a(4):2 F(4):3", "(8):8").moves() == [
        power(0, on=0, fire={1: 1}),
        skill(0, on=0, fire={1: 1}),
    ]


def test_armor_and_defensive_are_counted_first():
    game = table("a(6):5", "|(8):6 A(4):3").play(skill(0, on=0), rolls=[1])
    assert game.log[1:3] == [
        "Bob's d8 showing 6 counted as 5: Defensive, Armor and Assassin.",
        "Bob's d8 lost half its worth: Assassin.",
    ]


@pytest.mark.parametrize(
    ("attacker", "target", "points"),
    [
        ("a(6):6", "(9):2", 5),
        ("a(6):6", "p(9):2", -2.5),
        ("av(6):6", "(20):5", 3),
        ("an(6):6", "(9):2", 0),
        ("(6):6", "a(9):2", 9),
    ],
)
def test_what_it_captures_is_worth_half_rounded_up(attacker, target, points):
    assert points_taken(strike(attacker, "Power", target, rolls=[1])) == points


def test_a_trip_halves_the_new_roll_and_a_survivor_keeps_its_worth():
    assert points_taken(strike("at(4):1", "Trip", "(12):1", rolls=[4, 8])) == 6
    assert strike("at(4):1", "Trip", "(12):1", rolls=[4, 9]).scores == (2, 6)


def test_a_rage_replacement_and_a_copy_keep_their_whole_worth():
    assert strike("aD(6):6", "Power", "G(12):2", rolls=[1, 1]).scores == (6 + 6, 6)


def test_among_evil_pairs_it_halves_only_its_own_target():
    game = table("aE(6):4 E(6):4", "(8):8 (10):4 (4):4")
    assert "that die shows 8" in game.refusal(power(0, 1, on=(1, 0)))
    assert power(0, 1, on=(0, 1)) in game.moves()
    assert points_taken(game.play(power(0, 1, on=(0, 1)), rolls=[1, 1])) == 4 + 10


def test_it_does_nothing_in_a_tag_and_marks_no_die_where_nothing_is_scored():
    game = seated("tag-team", "(8):8", "(4):2", "a(8):4 a(8):8", "(6):6", turn=CY)
    assert [move for move in game.moves() if isinstance(move, TagIn)] == [TagIn((1,), 0, ANN)]
    game = seated("tag-team", "a(8):4", "(8):8 (4):1", "(8):4", "(6):6")
    game.play(power(0, on=0), rolls=[1])
    assert [die.halved for die in game.position.seats[1].lost] == [False]


@pytest.mark.parametrize("extra", ["(4):2", "F(4):3"])
def test_the_search_skips_the_groups_that_no_assassin_can_join(extra):
    # Listing the billions of groups that make the halved 40 without the Assassin would never end.
    game = table(f"a(60):50 {extra} " + "(4):2 " * 34, "d(90):80")
    assert game.moves() == [Pass()]
