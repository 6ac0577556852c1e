from random import Random

import pytest
from msgspec.structs import replace

from buttonmen import Answer, Choose, Phase, Rules, Surrender
from buttonmen.computer import PLAYERS
from buttonmen.phases.asking import open_question
from tests.support.notation import ANN, BOB, DEE, seated, table

LEAVE = Answer("Nightmare")


def after_a_loss(theirs, special="", rolls=()):
    return table("(4):1", theirs, specials=("nightmare", special)).play(Surrender(), rolls)


def sizes(game):
    return [int(option.label) for option in open_question(game.position, ANN).options]


def to(size, game):
    return Answer("Nightmare", (sizes(game).index(size),))


def test_he_sets_each_swing_letter_and_option_die_in_turn():
    game = after_a_loss("(X=9):2 (4/20=4):2 (X=9,X=9):2 (6):2")
    assert sizes(game) == list(range(4, 21))
    assert game.play(to(20, game)).log == ["Ann gave Bob (X=20): Nightmare."]
    game.play(LEAVE, rolls=[1, 2, 2, 2, 2, 2])
    assert game.log[0] == "Ann left Bob's (4/20=4): Nightmare."
    assert game.rows[BOB] == "(X=20):2 (4/20=4):2 (X=20,X=20):4 (6):2"


def test_the_sizes_stay_until_either_player_may_change_them():
    game = after_a_loss("(X=9):2")
    game.play(to(4, game), rolls=[2, 2, 1, 3])  # a tied roll, and then another round
    assert game.rows[BOB] == "(X=4):3"
    game.play(Surrender()).play(LEAVE, rolls=[2, 1]).play(Surrender())
    assert game.play(Choose({"X": 12}), rolls=[1, 9]).rows[BOB] == "(X=12):9"


def test_he_is_not_asked_if_there_is_nothing_to_set_or_play_is_casual():
    assert after_a_loss("(6):2", rolls=[1, 2]).waiting == (Phase.ATTACK, ANN)
    casual = table("(4):1", "(X=9):2", specials=("nightmare", ""))
    casual.position = replace(casual.position, rules=Rules(casual=True))
    assert casual.play(Surrender()).waiting == (Phase.CHOOSE, BOB)


def test_the_opponents_special_still_holds():
    assert sizes(after_a_loss("(V=7):2 (8):2 (10):2", "gordo")) == [6, 7, 9, 11, 12]


def test_the_first_of_a_team_sets_the_whole_winning_teams():
    rows = "(4):1", "(V=7):2", "(4):1", "(4/20=4):2"
    game = seated("tag-team", *rows, specials={0: "nightmare", 2: "nightmare"}).play(Surrender())
    assert game.waiting == (Phase.QUESTION, ANN)
    game.play(LEAVE).play(to(20, game))
    assert game.position.seats[DEE].lineup[0].size == 20


@pytest.mark.parametrize("level", PLAYERS)
def test_every_level_of_the_computer_answers_legally(level):
    game = after_a_loss("(X=9):2 (4/20=4):2")
    assert PLAYERS[level](game.position, ANN, Random(1)) in game.moves()
