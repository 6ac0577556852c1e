import pytest

from tests.support.notation import kinds, strike


@pytest.mark.parametrize(
    ("attackers", "targets", "expected"),
    [
        ("(8):5", "|(4):4", {"Power", "Skill"}),
        ("(8):4", "|(4):4", set()),
        ("|(8):4", "(4):4", set()),
        ("|(8):1 (8):3", "(4):3", {"Skill"}),
        ("|g(8):1 (8):3", "(4):3", {"Skill"}),
        ("-|(8):4", "-|(4):4", {"Power", "Skill"}),
        ("t(1):1", "|(4):4", set()),
    ],
)
def test_it_counts_one_more_attacked_and_one_less_attacking(attackers, targets, expected):
    assert kinds(attackers, targets) == expected


def test_it_survives_a_trip_that_ties_on_the_faces():
    game = strike("t(4):1", "Trip", "|(8):8", rolls=[3, 3])
    assert game.log[-1] == "The Trip failed, 3 against 4."
