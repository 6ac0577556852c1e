"""Automatic passing leaves the first turn of each round to its player."""

import pytest

from accounts.models import Player
from buttonmen import Attack, Decline, Pass, Resign, Surrender
from tests.support.games import at_attack, duel, fresh, move, play, position, set_dice
from tests.support.games_by_format import seated

FEEBLE, STURDY = "(1)", "M(20) M(20)"  # the first always starts, and can never attack


@pytest.fixture(autouse=True)
def _ann_passes_automatically(ann):
    Player.objects.filter(pk=ann.pk).update(passes_automatically=True)


def awaited(game):
    return [seat.number for seat in fresh(game).all_seats if seat.is_awaited]


def test_dead_guy_is_asked_at_the_start_of_every_round(ann, bob):
    game = play(duel(ann, bob, ("Dead Guy", "Bauer")), until=at_attack)
    for number in (1, 2, 3):
        assert (position(game).round, awaited(game)) == (number, [0])
        game = move(game, 0, Pass())
        for left in range(len(position(game).seats[0].dice)):
            assert awaited(game) == [1], left  # her later passes are made for her
            game = move(game, 1, Attack((0,), (0,), "Power"))
    assert game.is_over


def test_the_first_turn_is_not_passed_after_a_fight_for_the_initiative(ann, bob):
    game = duel(ann, bob, ("(1) (1)", "fM(20) fM(20) fM(20)"))
    assert awaited(move(game, 1, Decline())) == [0]


def test_a_pass_that_ends_a_round_is_not_followed_by_one_in_the_next(ann, bob):
    Player.objects.update(passes_automatically=True)
    game = move(duel(ann, bob, ("d(1)", "dM(20)")), 0, Pass())
    assert (position(game).round, awaited(game)) == (2, [0])


def test_each_bout_of_a_royale_has_a_first_turn(ann, bob):
    game = seated([ann, bob], "royale", [[FEEBLE, "(1) (1)"], [STURDY, "M(30)"]])
    game = play(game, until=at_attack)
    game = move(game, 0, Surrender())
    assert (position(game).round, awaited(game)) == (2, [0])


@pytest.mark.parametrize(("turns", "asked"), [(0, 0), (1, 1)])
def test_a_resignation_is_no_turn(ann, bob, cy, make_player, turns, asked):
    game = seated([ann, bob, cy, make_player("Di")], "chaos", ["(1)", "M(8)", "M(10)", "M(12)"])
    if turns:
        game = move(game, 0, Pass())
    game = set_dice(game, ["(1):1", "(8):8", "(10):10", "(12):12"], to_act=0, ring=(0, 1))
    assert awaited(move(game, 3, Resign())) == [asked]
