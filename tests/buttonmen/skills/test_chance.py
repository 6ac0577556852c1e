import pytest

from buttonmen import Choose, Decline, Focus, Pass, Phase, TakeChance
from tests.support.notation import ANN, BOB, new_game, power


def test_the_second_player_is_asked_even_if_no_roll_could_win():
    assert new_game("c(8) (4)", "(0)", rolls=[6, 2]).moves() == [Decline(), TakeChance(0)]


def test_an_outright_win_takes_the_initiative_and_the_die_is_not_dizzy():
    game = new_game("c(8)", "(6) g(6)", rolls=[6, 3, 1]).play(TakeChance(0), rolls=[2])
    assert game.moves(ANN) == [power(0, on=1)]


@pytest.mark.parametrize("roll", [3, 8], ids=["a tie", "worse"])
def test_anything_else_stands_and_play_begins(roll):
    game = new_game("c(8)", "(6)", rolls=[6, 3]).play(TakeChance(0), rolls=[roll])
    assert (game.waiting, game.rows[ANN]) == ((Phase.ATTACK, BOB), f"c(8):{roll}")


def test_a_failure_forfeits_other_chance_dice_and_focus():
    game = new_game("c(8) c(8) f(8)", "(6)", rolls=[6, 6, 6, 3]).play(TakeChance(0), rolls=[7])
    assert game.waiting == (Phase.ATTACK, BOB)


def test_a_die_may_be_used_again_whenever_the_initiative_changes_hands():
    game = new_game("c(8)", "f(6)", rolls=[6, 5]).play(TakeChance(0), rolls=[4])
    game.play(Focus({0: 3})).play(TakeChance(0), rolls=[1])
    assert game.waiting == (Phase.ATTACK, ANN)


def test_the_reroll_does_not_cure_a_dizzy_die():
    game = new_game("cf(8)", "f(6) g(4)", rolls=[6, 5, 1]).play(Focus({0: 4})).play(Focus({0: 3}))
    assert game.play(TakeChance(0), rolls=[1]).moves(ANN) == [Pass()]


@pytest.mark.parametrize(
    ("die", "after"), [("cH(8)", "cH(10)"), ("ch(8)", "ch(6)"), ("cHh(9)", "cHh(10)")]
)
def test_the_reroll_moves_it_down_for_weak_and_then_up_for_mighty(die, after):
    game = new_game(die, "(6)", rolls=[6, 3]).play(TakeChance(0), rolls=[5])
    assert game.rows[ANN] == f"{after}:5"


@pytest.mark.parametrize(("code", "draw", "size"), [("?", [12], 12), ("&", [14], 14), ("!", [], 7)])
def test_mood_and_mad_resize_it_but_turbo_does_not(code, draw, size):
    game = new_game(f"c(X){code}", "(6)").play(Choose({"X": 7}), rolls=[6, 3])
    assert game.play(TakeChance(0), rolls=[*draw, 5]).rows[ANN] == f"c(X={size}){code}:5"


def test_with_konstant_it_is_allowed_and_fails():
    game = new_game("ck(8)", "(6)", rolls=[6, 3]).play(TakeChance(0))
    assert (game.waiting, game.rows[ANN]) == ((Phase.ATTACK, BOB), "ck(8):6")


def test_only_a_chance_die_in_play_can_be_rerolled():
    game = new_game("c(8) (8) c`(8)", "(6)", rolls=[6, 6, 3])
    for place in (1, 2):
        assert (
            game.refusal(TakeChance(place)) == "Only a Chance die that is in play can be rerolled."
        )
    assert game.refusal(TakeChance(3)) == "That die is not on the table."
