import pytest

from buttonmen import Phase
from tests.support.notation import ANN, attack, kinds, new_game, power, strike, table, unordered


def test_several_each_make_a_power_attack_in_one_turn():
    game = strike("E(6):5 E(6):2", "Power", "(8):4 (10):2", [1, 3])
    assert (game.rows, game.captured[ANN], game.again) == (
        ("E(6):1 E(6):3", ""),
        "(8):4 (10):2",
        False,
    )


def test_they_never_join_a_skill_attack():
    assert kinds("E(6):5 E(6):2", "(8):7") == kinds("E(6):5 (6):2", "(8):7") == set()
    assert kinds("E(6):5", "(8):5") == {"Power"}


def test_any_number_may_attack_each_with_a_target_of_its_own():
    moves = table("E(6):5 E(6):2", "(8):2 (8):4").moves()
    expected = [power(0, on=0), power(0, on=1), power(1, on=0), power(0, 1, on=(1, 0))]
    assert unordered(moves) == unordered(expected)


def test_two_cannot_share_a_target():
    refusal = table("E(6):5 E(6):2", "(8):2").refusal(power(0, 1, on=(0, 0)))
    assert refusal == "A die can only be picked once."


def test_each_must_be_strong_enough_for_its_own_target():
    refusal = table("E(6):5 E(6):2", "(8):2 (8):4").refusal(power(0, 1, on=(0, 1)))
    assert refusal == "Your die shows 2, but that die shows 4, which is more."


def test_other_dice_cannot_join_in():
    refusal = table("E(6):5 (6):5", "(8):2 (8):4").refusal(power(0, 1, on=(0, 1)))
    assert refusal == "Only Evil dice can make several Power attacks in one turn."


@pytest.mark.parametrize(
    ("second", "target"), [("Es(6):5", "(8):4"), ("Eq(6):5", "(8):4"), ("E(6):5", "d(8):4")]
)
def test_a_ban_on_power_attacks_holds(second, target):
    assert kinds(f"E(6):5 {second}", f"(8):2 {target}") == set()


def test_the_pairs_resolve_in_row_order_however_they_were_named():
    game = table("Em(6):5 Em(6):2", "(8):2 (10):4 (4):4")
    game.play(attack(1, 0, on=(0, 1)), rolls=[10, 8])
    assert (game.rows[ANN], game.captured[ANN]) == ("Em(10):10 Em(8):8", "(10):4 (8):2")


def test_a_skill_acts_within_its_own_pair_only():
    game = strike("En(6):5 E(6):2", "Power", "G(8):4 %(10):2", [1, 7, 2, 3])
    assert game.rows == ("En(6):1 E(3):2 E(3):3", "(8):7")
    assert game.captured[ANN] == "Gn(8):4 %(10):2"


def test_a_split_does_not_confuse_a_later_pairs_turbo_size():
    game = strike("E%(6):5 E(X=6)!:2", "Power", "(8):4 (8):2", [1, 2, 3], turbo={1: 9})
    assert game.rows[ANN] == "E(3):1 E(3):2 E(X=9)!:3"


def test_ornery_dice_reroll_once_at_the_end():
    game = strike("E(6):5 Eo(6):2", "Power", "(8):4 (8):2", [1, 2, 3], beside="o(4):4")
    assert game.rows[ANN] == "E(6):1 Eo(6):2 o(4):3"


def test_fire_helps_only_a_lone_attacker():
    assert kinds("E(6):2", "(8):3", beside="F(6):6") == {"Power"}
    assert kinds("E(6):2 E(6):5", "(8):3 (8):3", beside="F(6):6") == set()


def test_they_count_for_initiative():
    assert new_game("E(6)", "(6)", rolls=[1, 2]).waiting == (Phase.ATTACK, ANN)
