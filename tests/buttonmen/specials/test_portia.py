from random import Random

import pytest

from buttonmen import Answer, BringIn, Button, Choose, Phase, Resign, SendIn, Surrender
from buttonmen.computer import PLAYERS
from buttonmen.phases.asking import open_question
from tests.support.notation import ANN, BOB, CY, DEE, new_game, started


def remove(pick):
    return Answer("Portia", (pick,))


def portia(against, rolls=(), special=""):
    return new_game("(6) (6)", against, rolls, specials=("portia", special))


def labels(game, seat=ANN):
    return [option.label for option in open_question(game.position, seat).options]


def test_she_picks_after_sizes_and_the_die_is_neither_rolled_nor_scored():
    game = portia("(4) p(X)").play(Choose({"X": 9}))
    assert (game.waiting, labels(game)) == ((Phase.BEFORE_ROLL, ANN), ["(4)", "p(X=9)"])
    game.play(remove(1), rolls=[1, 1, 3])
    assert (game.rows[BOB], game.scores) == ("(4):3", (6, 2))
    assert game.log[0] == "Ann removed Bob's p(X=9): Portia."


def test_the_die_is_back_for_the_next_round_when_she_picks_again():
    game = portia("(4) (8)").play(remove(1), rolls=[1, 1, 3]).play(Surrender())
    assert game.play(remove(0), rolls=[1, 1, 7]).rows[BOB] == "(8):7"


def test_she_never_removes_the_last_die():
    assert portia("(4)", rolls=[1, 1, 3]).waiting == (Phase.ATTACK, ANN)


def test_two_of_them_pick_in_turn():
    game = portia("(4) (8)", special="portia").play(remove(0))
    assert game.waiting == (Phase.BEFORE_ROLL, BOB)
    assert game.play(remove(0), rolls=[1, 5]).rows == ("(6):1", "(8):5")


def test_in_a_team_game_she_takes_from_the_opponent_in_the_ring():
    game = started("tag-team", "(6)", "(4) (4)", "(6)", "(8) (10)", specials={ANN: "portia"})
    game.play(SendIn(CY), seat=ANN).play(SendIn(DEE)).play(remove(0), rolls=[1, 1, 1, 1, 5])
    assert (game.rows[DEE], game.lost[DEE]) == ("(10):5", "")


def test_if_her_opponent_leaves_she_takes_from_the_next_or_from_nobody():
    game = started("chaos", "(6)", "(4) (4)", "(8) (10)", "(20)", specials={ANN: "portia"})
    assert labels(game.play(Resign(), seat=BOB)) == ["(8)", "(10)"]
    assert game.play(Resign(), rolls=[1, 9], seat=CY).waiting == (Phase.ATTACK, ANN)


def test_in_a_royale_she_takes_from_a_newcomer_but_not_from_a_survivor():
    hers = [Button("One", "(6)"), Button("Her", "(6)", "portia")]
    his = [Button("Two", "(4) (4)"), Button("Three", "(8) (8)")]
    late = started("royale", hers, his).play(BringIn(0), seat=ANN).play(BringIn(0), [1, 2, 2])
    assert late.play(Surrender(), rolls=[1]).rows[BOB] == "(4):2 (4):2"
    early = started("royale", hers, his).play(BringIn(1), seat=ANN).play(BringIn(0))
    early.play(remove(0), rolls=[5, 1]).play(Surrender())
    assert labels(early) == ["(8)", "(8)"]


@pytest.mark.parametrize("level", PLAYERS)
def test_every_level_of_the_computer_answers_legally(level):
    game = portia("(4) (20)")
    assert PLAYERS[level](game.position, ANN, Random(1)) in game.moves()


@pytest.mark.parametrize(("recipe", "pick"), [("(1) (20)", 1), ("(20) (1)", 0)])
def test_the_computer_leaves_the_opponent_a_harmless_die(recipe, pick):
    assert PLAYERS["hard"](portia(recipe).position, ANN, Random(1)) == remove(pick)
