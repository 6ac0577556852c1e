from random import Random

import pytest

from buttonmen import Answer, Choose, Phase, Resign, Surrender
from buttonmen.computer import PLAYERS
from buttonmen.narration import describe_move
from buttonmen.phases.asking import open_question
from tests.support.notation import ANN, BOB, new_game, started, table

SIX = "(1) (1) (1) U(4) U(6) U(8)"


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Answer("Select", (0, 3)), "That is not one of the options."),
        (Answer("Select", (-1, 0)), "That is not one of the options."),
        (Answer("Select", (1, 1)), "Pick each option only once."),
        (Answer("Select"), "Pick 2, not 0."),
        (Answer("Sideboard", (0, 1)), "First answer this: Pick 2 of these dice"),
        (Choose(), "First answer this: Pick 2 of these dice"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_cause(action, why):
    assert new_game(SIX, "(6)").refusal(action).startswith(why)


def test_an_answer_needs_a_question():
    assert (
        table("(4):1", "(4):2").refusal(Answer("Select")) == "You have no such question to answer."
    )


def test_two_askers_take_turns():
    game = new_game(f"(2) (2) (2) {SIX}", "(6)", specials=("fightball", ""))
    game.play(Answer("Select", (2,)))
    assert [each.label for each in open_question(game.position, ANN).options][-2:] == [
        "(1)",
        "U(8)",
    ]


def test_a_seat_that_leaves_is_asked_no_more():
    game = started("chaos", SIX, "(X)", "(6)").play(Resign(), seat=ANN)
    assert (game.waiting, open_question(game.position, ANN)) == ((Phase.CHOOSE, BOB), None)


def test_an_answer_is_described_by_its_options():
    position = new_game(SIX, "(6)").position
    assert describe_move(position, ANN, Answer("Select", (0, 2))) == "Play U(4) and U(8)."


@pytest.mark.parametrize("level", PLAYERS)
def test_every_level_of_the_computer_answers_legally(level):
    selecting = new_game("(1) (1) (1) (1) U(X) U(8)", SIX)
    with_no_sizes = new_game("(1) (1) (1) (1) U(X) U(8)", SIX).play(
        Answer("Select", (1,)), seat=ANN
    )
    swapping = new_game("(4) (8) S(X)", "(6)", [1, 2, 5]).play(Surrender())
    for game in (selecting, with_no_sizes, swapping):
        assert PLAYERS[level](game.position, ANN, Random(0)) in game.moves(ANN)


@pytest.mark.parametrize(("recipe", "picks"), [("(8) p(20) S(8)", (1,)), ("(8) (8) Sp(20)", ())])
def test_the_computer_keeps_a_harmful_die_on_the_sideboard(recipe, picks):
    game = new_game(recipe, "d(8) d(8)", [1, 2, 5, 5]).play(Surrender())
    assert PLAYERS["hard"](game.position, ANN, Random(0)) == Answer("Sideboard", picks)
