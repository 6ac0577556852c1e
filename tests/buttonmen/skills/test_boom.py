import pytest

from tests.support.notation import BOB, attack, kinds, strike, table


def boom(attacker, target, rolls=(), **more):
    return strike(attacker, "Boom", target, rolls, **more)


def test_it_leaves_play_unscored_to_reroll_a_die_that_is_not_captured():
    game = boom("b(6):1", "(20):19", [3])
    assert (game.rows, game.captured, game.scores) == (("", "(20):3"), ("", ""), (0, 10))


def test_it_can_reroll_a_stealth_die_but_not_a_warrior():
    assert kinds("b(6):1", "d(20):19") == {"Boom"}
    assert kinds("b(6):1", "`(20):20") == set()


def test_its_holder_cannot_pass_while_it_has_a_target():
    assert table("b(6):1", "(20):19").moves() == [attack(0, on=0, kind="Boom")]


def test_booming_ones_last_die_ends_the_round():
    game = table("b(6):1", "(20):19", wins_needed=(1, 1)).play(attack(0, on=0), rolls=[3])
    assert game.position.winner == BOB


def test_with_jolt_it_earns_a_turn_and_with_time_and_space_it_does_not():
    assert boom("bJ(6):1", "(20):19", [3]).again
    assert not boom("b^(6):1", "(20):19", [3]).again


@pytest.mark.parametrize("attacker", ["bn(6)", "bv(6)", "b%(6)", "bm(6)", "bG(6)", "b(X=6)!"])
def test_its_other_skills_do_nothing(attacker):
    assert boom(f"{attacker}:1", "(20):19", [3]).rows == ("", "(20):3")


@pytest.mark.parametrize(
    ("target", "rolls", "after"),
    [
        ("H(8):7", [3], "H(10):3"),
        ("h(8):7", [3], "h(6):3"),
        ("(X=8)?:7", [12, 3], "(X=12)?:3"),
        ("(X=8)&:7", [14, 3], "(X=14)&:3"),
    ],
)
def test_a_mighty_weak_mood_or_mad_target_resizes(target, rolls, after):
    assert boom("b(6):1", target, rolls).rows == ("", after)


@pytest.mark.parametrize("target", ["(X=8)!", "G(8)", "J(8)", "%(8)", "^(8)"])
def test_other_targets_only_reroll(target):
    game = boom("b(6):1", f"{target}:7", [3])
    assert (game.rows, game.again) == (("", f"{target}:3"), False)


def test_a_konstant_target_is_unmoved():
    assert boom("b(6):1", "kH(8):7").rows == ("", "kH(8):7")
