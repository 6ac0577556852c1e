import pytest

from buttonmen import (
    Button,
    Choose,
    Pass,
    Phase,
    RandomChance,
    Regain,
    Resign,
    SendIn,
    Surrender,
    apply,
)
from buttonmen.events import Resigned
from tests.support.notation import ANN, BOB, CY, DEE, EVE, seated, started

SAFE = "d(4):1"  # a lone Stealth die can neither attack nor be taken by another
BUTTONS = [Button("Swing", "f(X)"), Button("Other", "f(Y)")]


def everywhere(form, entrants, rolls):
    """The game in each phase that it passes through, from its start into its second round."""
    game = started(form, *entrants)
    while game.position.phase is not Phase.ATTACK:
        yield game.position
        seat, is_last = game.position.to_act[0], len(game.position.to_act) == 1
        is_rolled = is_last and game.position.phase is Phase.CHOOSE
        game.play(game.moves(seat)[0], rolls if is_rolled else (), seat)
    yield game.position
    if form != "chaos":
        yield game.play(Surrender()).position


GAMES = {
    "duel": (["f(X) r(4) +(4)"] * 2, [2, 3], {"auxiliary", "reserve"}),
    "tag-team": (["f(X) r(4)"] * 6, [2, 3, 4, 4, 4, 4], {"ring", "reserve"}),
    "fifth-wheel": (["f(X) r(4)"] * 5, [2, 3, 4, 4, 4], {"ring", "reserve"}),
    "royale": ([BUTTONS] * 2, [2, 3], {"button"}),
    "chaos": (["f(X)"] * 4, [2, 3, 4, 4], set()),
}


@pytest.mark.parametrize("timed_out", [False, True])
@pytest.mark.parametrize("form", GAMES)
def test_anyone_may_leave_in_any_phase_in_or_out_of_turn(form, timed_out):
    entrants, rolls, phases = GAMES[form]
    positions = list(everywhere(form, entrants, rolls))
    assert {each.phase for each in positions} == {"choose", "initiative", "attack", *phases}
    for position in positions:
        for number, seat in enumerate(position.seats):
            after, events = apply(position, number, Resign(timed_out), RandomChance(0))
            assert events[0] == Resigned(number, timed_out)
            if form == "chaos" or seat.team is None:
                assert after.to_act
                assert number not in after.to_act + after.ring
            else:
                assert (after.phase, after.winner) == (Phase.OVER, 1 - seat.team)


def test_a_player_who_leaves_forfeits_for_the_team_however_far_it_leads():
    game = seated("tag-team", *[SAFE] * 4, wins=(1, 0)).play(Resign(timed_out=True), seat=CY)
    assert game.log == ["Cy ran out of time.", "Bob and Dee won the game."]


@pytest.mark.parametrize("seat", [CY, 4, -1])
def test_only_a_player_at_the_table_can_leave(seat):
    game = seated("chaos", *[SAFE] * 4).play(Resign(), seat=CY)
    assert game.refusal(Resign(), seat) == "You are not in this game."


def test_nobody_leaves_a_game_that_is_over():
    game = seated("duel", SAFE, SAFE).play(Resign())
    assert game.refusal(Resign(), BOB) == "This game is over."


def test_a_referee_who_leaves_on_their_turn_hands_it_on():
    game = seated("fifth-wheel", *[SAFE] * 5, turn=EVE, initiative=BOB).play(Resign())
    assert game.waiting == (Phase.ATTACK, BOB)


def test_a_referee_who_leaves_while_the_ring_is_being_set_does_not_stop_it():
    game = seated("fifth-wheel", *[SAFE] * 4, "| (6):1", turn=EVE).play(Regain(0), rolls=[1])
    game.play(Resign(), seat=EVE).play(SendIn(CY), seat=ANN).play(SendIn(BOB))
    assert (game.ring, game.waiting) == ({CY, BOB}, (Phase.ATTACK, ANN))


def test_in_chaos_a_player_who_leaves_takes_their_dice_and_is_skipped():
    game = seated("chaos", *[SAFE] * 4, turn=BOB).play(Resign(), seat=CY)
    assert (game.rows[CY], game.ring, game.waiting) == ("", {ANN, BOB}, (Phase.ATTACK, BOB))
    assert game.play(Pass()).waiting == (Phase.ATTACK, DEE)


def test_in_chaos_the_next_to_the_left_with_dice_takes_a_leavers_place_in_the_ring():
    game = seated("chaos", SAFE, SAFE, SAFE, SAFE, "| (6):1", ring=(ANN, DEE), turn=DEE)
    assert game.play(Resign()).log == ["Dee resigned.", "Bob stepped into the ring."]
    assert (game.ring, game.waiting) == ({ANN, BOB}, (Phase.ATTACK, ANN))


@pytest.mark.parametrize(("gone", "first"), [(ANN, BOB), (BOB, ANN)])
def test_in_chaos_whoever_is_left_contesting_the_initiative_has_it(gone, first):
    game = started("chaos", "(6)", "f(6)", "(6)", rolls=[2, 3, 4]).play(Resign(), seat=gone)
    assert (game.ring, game.waiting) == ({first, CY}, (Phase.ATTACK, first))


def test_in_chaos_the_dice_are_rolled_without_a_player_who_left_while_choosing():
    game = started("chaos", "(X)", "(X)", "(6)").play(Choose({"X": 4}), seat=ANN)
    assert game.play(Resign(), rolls=[1, 2]).rows == ("(X=4):1", "", "(6):2")


def test_in_chaos_the_last_player_with_dice_wins():
    assert seated("chaos", SAFE, SAFE, "| (6):1").play(Resign()).result == BOB


def test_in_chaos_the_last_player_at_the_table_wins():
    game = started("chaos", *["(X)"] * 3).play(Resign(), seat=ANN).play(Resign(), seat=CY)
    assert game.result == BOB
