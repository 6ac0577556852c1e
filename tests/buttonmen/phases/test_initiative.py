import pytest

from buttonmen import Choose, Phase, Surrender
from buttonmen.events import InitiativeWon
from tests.support.notation import ANN, BOB, new_game

TIE = [3, 3]


def test_the_lowest_die_goes_first():
    assert new_game("(6) (6)", "(6) (6)", rolls=[2, 2, 6, 1]).waiting == (Phase.ATTACK, BOB)


def test_level_lowest_dice_give_way_to_the_next_lowest():
    assert new_game("(6) (6)", "(6) (6)", rolls=[4, 1, 1, 5]).waiting == (Phase.ATTACK, ANN)


def test_the_longer_row_goes_first_when_the_shorter_runs_out_level():
    assert new_game("(6)", "(6) (20)", rolls=[2, 2, 20]).waiting == (Phase.ATTACK, BOB)


def test_a_twin_counts_as_its_total():
    assert new_game("(4,4)", "(6)", rolls=[1, 3, 2]).waiting == (Phase.ATTACK, BOB)


def test_a_zero_counts():
    assert new_game("(6)", "(0)", rolls=[1]).waiting == (Phase.ATTACK, BOB)


def test_a_full_tie_is_a_drawn_round_with_no_score():
    position = new_game("(6)", "(8)", rolls=[*TIE, 1, 2]).position
    assert (position.round, position.draws, position.wins) == (2, 1, (0, 0))
    assert position.last_scores is None


def test_the_round_after_a_full_tie_is_rolled_at_once_with_the_same_sizes():
    game = new_game("(X)", "(8)").play(Choose({"X": 11}), rolls=[*TIE, 11, 2])
    assert game.rows == ("(X=11):11", "(8):2")


@pytest.mark.parametrize("toss", [ANN, BOB])
def test_the_third_full_tie_in_a_row_is_tossed_for(toss):
    game = new_game("(6)", "(8)", rolls=[*TIE * 3, toss])
    assert game.events[-1] == InitiativeWon(toss, tossed=True)
    assert game.waiting == (Phase.ATTACK, toss)
    assert (game.position.round, game.position.draws) == (3, 2)


@pytest.mark.parametrize("third", [[*TIE, ANN], [1, 2]], ids=["a toss", "a clear roll"])
def test_the_count_of_ties_starts_again_once_a_round_is_played(third):
    game = new_game("(6)", "(8)", rolls=[*TIE * 2, *third])
    game.play(Surrender(), rolls=[*TIE * 3, BOB])
    assert (game.position.round, game.position.draws) == (6, 4)
