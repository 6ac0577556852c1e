import pytest

from buttonmen import Pass, Phase
from tests.support.notation import ANN, BOB, kinds, new_game, power, skill, strike, table


def test_it_starts_showing_its_size_and_is_left_out_of_initiative_and_the_score():
    game = new_game("`(1) p`(4,6) (6)", "(6)", rolls=[4, 3])
    assert (game.rows[ANN], game.scores) == ("`(1):1 p`(4,6):10 (6):4", (3, 3))
    assert game.waiting == (Phase.ATTACK, BOB)


def test_it_cannot_be_targeted():
    assert table("tzb(8):4 (4):1 (4):3", "`(4):4").moves() == [Pass()]


def test_it_gives_no_right_to_react_to_initiative():
    assert new_game("cf`(8) (6)", "(6)", rolls=[4, 3]).waiting == (Phase.ATTACK, BOB)


def test_it_enters_by_a_skill_attack_with_another_die_then_loses_warrior_and_rerolls():
    assert kinds("`(4):4", "(8):4") == set()
    assert strike("`(4):4 (6):1", "Skill", "(8):5", [2, 3]).rows[ANN] == "(4):2 (6):3"


def test_only_one_may_join_an_attack():
    refusal = table("`(2):2 `(2):2 (6):1", "(8):5").refusal(skill(0, 1, 2, on=0))
    assert refusal == "Only one Warrior can join an attack."


def test_using_it_is_never_compulsory():
    assert table("`(4):4 (6):1", "(8):5").moves() == [skill(0, 1, on=0), Pass()]


def test_play_goes_on_for_a_player_left_with_only_warriors():
    game = table("(6):5", "`(4):4 (8):1").play(power(0, on=1), rolls=[1])
    assert game.moves(BOB) == [Pass()]


def test_a_twin_entering_play_is_rolled():
    assert strike("`(2,2):4 (6):1", "Skill", "(8):5", [1, 1, 3]).rows[ANN] == "(2,2):2 (6):3"


@pytest.mark.parametrize("code", "kg")
def test_with_konstant_or_stinger_it_enters_at_exactly_plus_its_value(code):
    assert [n for n in range(1, 11) if kinds(f"{code}`(4):4 (6):5", f"(10):{n}")] == [9]


def test_a_konstant_one_keeps_that_value():
    assert strike("k`(4):4 (6):1", "Skill", "(8):5", [3]).rows[ANN] == "k(4):4 (6):3"


@pytest.mark.parametrize(
    ("die", "draw", "after"),
    [
        ("(X=4)!", [], "(X=9)!"),
        ("H(4)", [], "H(6)"),
        ("h(4)", [], "h(2)"),
        ("(X=4)?", [12], "(X=12)?"),
        ("(X=4)&", [14], "(X=14)&"),
        ("m(4)", [], "m(8)"),
    ],
)
def test_skills_that_resize_act_in_the_attack_that_brings_it_in(die, draw, after):
    game = strike(f"`{die}:4 (6):1", "Skill", "(8):5", [*draw, 2, 3], turbo={0: 9})
    assert game.rows[ANN] == f"{after}:2 (6):3"


@pytest.mark.parametrize("code", "J^")
def test_jolt_and_time_and_space_act_in_that_attack(code):
    assert strike(f"`{code}(4):4 (6):1", "Skill", "(8):5", [1, 2]).again


@pytest.mark.parametrize("code", "nv")
def test_null_and_value_act_in_that_attack(code):
    assert strike(f"`{code}(4):4 (6):1", "Skill", "(8):5", [1, 2]).captured[ANN] == f"{code}(8):5"
