import pytest

from buttonmen import Auxiliary, Choose, Phase, Surrender
from tests.support.notation import ANN, BOB, new_game

YES, NO = Auxiliary(accept=True), Auxiliary(accept=False)


def test_nobody_is_asked_when_neither_button_has_one():
    assert new_game("(6)", "(8)", rolls=[1, 2]).waiting == (Phase.ATTACK, ANN)


def test_if_both_accept_each_keeps_their_own_for_the_whole_game():
    game = new_game("(6) +p(4)", "(8) +(10)").play(YES, seat=BOB).play(YES, rolls=[1, 2, 3, 4])
    assert game.rows == ("(6):1 p(4):2", "(8):3 (10):4")
    assert game.play(Surrender(), rolls=[4, 3, 2, 1]).rows == ("(6):4 p(4):3", "(8):2 (10):1")


def test_an_opponent_without_one_is_offered_a_copy_with_its_skills():
    game = new_game("(6)", "(8) +ps(10)").play(YES, seat=ANN).play(YES, rolls=[1, 2, 3, 4])
    assert game.rows == ("(6):1 ps(10):2", "(8):3 ps(10):4")


@pytest.mark.parametrize("seat", [ANN, BOB])
def test_one_refusal_removes_both_dice_at_once_and_for_good(seat):
    game = new_game("(6) +(4)", "(8) +(10)").play(NO, rolls=[1, 2], seat=seat)
    assert game.rows == ("(6):1", "(8):2")
    assert game.play(Surrender(), rolls=[3, 4]).rows == ("(6):3", "(8):4")


def test_a_refusal_undoes_an_acceptance():
    game = new_game("(6) +(4)", "(8)").play(YES, seat=ANN).play(NO, rolls=[1, 2])
    assert game.rows == ("(6):1", "(8):2")


def test_each_owner_sizes_their_own_even_with_nothing_else_to_choose():
    game = new_game("(6) +(X)", "(8)").play(YES, seat=ANN).play(YES)
    game.play(Choose({"X": 5}), seat=ANN).play(Choose({"X": 9}), rolls=[1, 2, 3, 4])
    assert game.rows == ("(6):1 (X=5):2", "(8):3 (X=9):4")


def test_it_shares_the_size_of_its_letter():
    game = new_game("(X) +(X)", "(8) +(4)").play(YES, seat=ANN).play(YES)
    assert game.play(Choose({"X": 5}), rolls=[1, 2, 3, 4]).rows[ANN] == "(X=5):1 (X=5):2"


@pytest.mark.parametrize("viewer", [[BOB], []], ids=["opponent", "spectator"])
def test_others_cannot_tell_an_acceptance_from_no_answer(viewer):
    game = new_game("(6) +(4)", "(8)")
    unanswered = game.position.view_for(viewer)
    game.play(YES, seat=ANN)
    assert (game.position.view_for(viewer), game.events) == (unanswered, ())


def test_a_player_who_has_accepted_sees_that_they_are_waiting():
    game = new_game("(6) +(4)", "(8)").play(YES, seat=ANN)
    assert game.position.view_for([ANN]).to_act == (BOB,)
    assert game.refusal(NO, ANN) == "It is not your turn."


def test_it_comes_before_sizes():
    refusal = new_game("(X) +(4)", "(8)").refusal(Choose({"X": 4}), ANN)
    assert refusal == "First say whether you will play with the Auxiliary die."
