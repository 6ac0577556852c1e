import pytest

from buttonmen import Pass, Phase
from tests.support.notation import ANN, BOB, attack, kinds, new_game, strike, table, ways


def test_it_is_left_out_of_initiative():
    assert new_game("t(6) (6)", "(6)", rolls=[1, 4, 3]).waiting == (Phase.ATTACK, BOB)


@pytest.mark.parametrize("code", ["", "s", "q"])
@pytest.mark.parametrize("roll", [3, 2], ids=["equal", "lower"])
def test_it_captures_on_an_equal_or_higher_roll_and_is_not_rolled_again(code, roll):
    game = strike(f"t{code}(4):1", "Trip", "(20):19", [3, roll])
    assert (game.rows, game.captured[ANN]) == ((f"t{code}(4):3", ""), f"(20):{roll}")


def test_on_a_lower_roll_both_dice_keep_their_new_values():
    assert strike("t(4):1", "Trip", "(20):19", [3, 4]).rows == ("t(4):3", "(20):4")


def test_a_possible_trip_is_compulsory_and_a_failed_one_clears_the_run_of_passes():
    game = table("t(4):1", "s(20):19", passes=1)
    assert game.moves() == [attack(0, on=0, kind="Trip")]
    assert game.play(attack(0, on=0), rolls=[1, 19]).play(Pass()).waiting == (Phase.ATTACK, ANN)


@pytest.mark.parametrize(
    ("attacker", "target", "legal"),
    [
        ("t(1):1", "(4,4):5", False),
        ("tH(1):1", "(4,4):5", True),
        ("th(2):1", "(4,4):5", False),
        ("t(R=16)?:1", "k(20):14", False),
        ("t(R=4)&:1", "k(20):14", True),
        ("t(T=2,T=2)?:2", "k(20):14", True),
        ("tH(R=4)?:1", "k(20):14", True),
        ("tk(20):3", "M(4):4", False),
        ("tkH(20):4", "M(4):4", True),
        ("t(4):1", "Mh(6):6", True),
        ("t(4):1", "MH(4):4", False),
        ("t(4):1", "M(X=20)?:20", True),
        ("t(1):1", "M(Y=20)&:20", False),
        ("t(4):1", "kh(X=6)?:6", False),
        ("t(0):0", "(4):1", False),
        ("t(X=4)!:1", "k(20):20", True),
        ("t(V=6)!:1", "k(20):13", False),
    ],
)
def test_it_is_legal_exactly_when_some_outcome_captures(attacker, target, legal):
    assert ("Trip" in kinds(attacker, target)) == legal


def test_a_hopeless_trip_is_refused_with_the_numbers():
    assert table("t(1):1", "(4,4):5").refusal(attack(0, on=0, kind="Trip")) == (
        "That Trip cannot succeed: your die can roll 1 at most, and the target 2 at least."
    )


def test_with_turbo_the_roll_is_made_at_the_named_size():
    assert strike("t(X=4)!:1", "Trip", "(20):9", [15, 16], turbo={0: 15}).rows[ANN] == "t(X=15)!:15"


def test_with_turbo_only_a_size_that_could_capture_may_be_named():
    assert [move.turbo for move in ways("t(X=4)!:1", "k(20):19")] == [{0: 19}, {0: 20}]


def test_both_dice_resize_once_before_the_comparison():
    game = strike("tH(4):1", "Trip", "h(X=5)?:5", [6, 20, 16])
    assert game.rows == ("tH(6):6", "h(X=16)?:16")


def test_a_turbo_target_cannot_resize():
    assert strike("t(4):1", "Trip", "(X=9)!:5", [1, 9], turbo={0: 20}).rows[BOB] == "(X=9)!:9"


def test_jolt_and_rage_are_spent_even_if_it_fails():
    game = strike("tJG(4):1", "Trip", "(20):9", [1, 9])
    assert (game.rows[ANN], game.again) == ("t(4):1", True)


def test_a_jolt_target_gives_a_turn_only_if_captured():
    assert strike("t(4):1", "Trip", "J(20):9", [2, 2]).again
    assert not strike("t(4):1", "Trip", "J(20):9", [2, 3]).again
