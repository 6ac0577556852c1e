from random import Random

import pytest

from buttonmen import Answer, Pass, Phase, Regain, Surrender, open_questions
from buttonmen.computer import PLAYERS, appraise
from tests.support.notation import ANN, BOB, CY, power, seated, table


def reroll(*picks):
    return Answer("Gamer", picks)


def test_any_of_the_dice_reroll_together_and_the_turn_goes_on():
    game = table("R(4):1 (6):1 R(8):2 R(10):3", "(20):9").play(reroll(0, 2), rolls=[4, 10])
    assert game.rows[ANN] == "(4):4 (6):1 (8):2 (10):10"
    assert game.waiting == (Phase.ATTACK, ANN)
    assert game.log[0] == "Ann took a free reroll: Gamer."


def test_it_is_offered_only_on_ones_own_turn():
    game = table("(4):1", "R(20):9")
    assert open_questions(game.position, BOB) == []
    assert game.refusal(reroll(0), seat=BOB) == "It is not your turn."


def test_it_never_forbids_a_pass_and_passing_is_judged_afterwards():
    game = table("R(12):1", "(20):9")
    assert game.moves() == [Pass(), reroll(0)]
    assert game.play(reroll(0), rolls=[10]).refusal(Pass()).startswith("You have an attack")


def test_it_is_used_once_a_game():
    game = table("R(4):1 R(6):1", "(20):9").play(reroll(0), rolls=[2])
    assert game.refusal(reroll(0)) == "You have no such question to answer."
    assert game.play(Surrender(), rolls=[1, 1, 9]).rows[ANN] == "(4):1 (6):1"


def test_the_winner_of_the_round_has_used_it_too():
    game = table("R(4):1", "(2):2").play(reroll(0), rolls=[3])
    assert game.play(power(0, on=0), rolls=[1, 1, 2]).rows[ANN] == "(4):1"


def test_it_is_an_ordinary_reroll_and_no_warrior_takes_part():
    game = table("R`(6):6 RH(6):1 Rk(6):2", "(20):19").play(reroll(0, 1), rolls=[8])
    assert game.rows[ANN] == "`(6):6 H(8):8 k(6):2"


def test_regaining_a_lost_die_brings_no_second_reroll():
    game = seated("tag-team", "(6):3", "(4):2", "R(8):5 | R(10):7", "(6):6", turn=CY)
    assert game.play(reroll(0), rolls=[1]).play(Regain(0), rolls=[2]).rows[CY] == "(8):1 (10):2"


def test_a_copy_of_an_opponents_gamer_die_can_be_used():
    game = table("D(6):6", "R(4):1 (20):1 (20):1").play(power(0, on=0), rolls=[4]).play(Pass())
    assert reroll(0) in game.moves()


def test_the_computers_exact_chance_counts_the_reroll():
    # Her 1 takes nothing and is lost. A 2 takes his only die.
    best = appraise(table("R(2):1", "(2):2").position, ANN)[0]
    assert (best.action, best.chance, best.exact) == (reroll(0), pytest.approx(0.5), True)
    assert appraise(table("(2):1", "(2):2").position, ANN)[0].chance == 0


@pytest.mark.parametrize("level", PLAYERS)
def test_every_level_of_the_computer_moves_legally(level):
    game = table("R(4):1 R(6):1 R(8):2 R(10):1", "(20):19 (6):1")
    assert PLAYERS[level](game.position, ANN, Random(1)) in game.moves()
