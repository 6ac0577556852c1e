from typing import get_args

import pytest
from msgspec.structs import replace

from buttonmen import Action, Button, Rules, Tape, actions, parse_recipe, start
from buttonmen.narration import describe_move
from tests.support.notation import table

DUEL = table("(8):5 F(6):4 (X=10)!:2", "(6):3 (4):2").position
DUEL = DUEL.with_seat(
    0,
    replace(
        DUEL.seats[0],
        recipe=parse_recipe("(X) (6/12) {p,s}(10) r(20) S(8)"),
        asked=("Sideboard",),
        lost=DUEL.seats[1].dice,
        bench=(Button("Avis", "(4)"),),
    ),
)
NAMES = ["Ann", "Bob", "Cy"]
# Cy is outside the ring.
CHAOS = start([Button(name, "(6)") for name in NAMES], Tape([3, 2, 4]), Rules("chaos")).position

IN_A_DUEL = [
    (actions.Auxiliary(True), "Accept the die."),
    (actions.Auxiliary(False), "Play without the die."),
    (actions.Reserve(3), "Bring in r(20)."),
    (actions.Reserve(), "Add no die."),
    (actions.Answer("Sideboard", (1,)), "Swap out (6/12)."),
    (actions.Answer("Sideboard"), "Swap none."),
    (actions.BringIn(0), "Bring in Avis."),
    (
        actions.Choose({"X": 7}, (12,), ("s",)),
        "Choose 7 for X, 12 for (6/12) and s for {p,s}(10).",
    ),
    (actions.Focus({0: 1, 1: 4}), "Turn your d8 showing 5 to 1 to take the initiative."),
    (actions.TakeChance(0), "Reroll your d8 showing 5 to try for the initiative."),
    (actions.Decline(), "Move second."),
    (
        actions.Attack((2,), (0,), "Power", fire={1: 3}, turbo={2: 4}),
        "Make a Power attack with your Turbo d10 showing 2 on the d6 showing 3. "
        "Turn your Fire d6 showing 4 to 3 to help. "
        "Choose 4 as the next size of your Turbo d10 showing 2.",
    ),
    (actions.Attack((0,), (1,)), "Attack with your d8 showing 5 on the d4 showing 2."),
    (actions.Teleport(0, 1), "Teleport your d8 showing 5 for the d4 showing 2."),
    (actions.Regain(1), "Regain your d4."),
    (actions.Reroll(0), "Reroll your d8 showing 5."),
    (actions.Pass(), "Pass."),
    (actions.Surrender(), "Surrender the round."),
    (actions.Resign(), "Resign the game."),
]
AMONG_THREE = [
    (2, actions.SendIn(1), "Send in Bob."),
    (2, actions.TagIn((0,), 0, seat=0), "Tag in with the d6 showing 4 on Ann's d6 showing 3."),
    (
        0,
        actions.Attack((0,), (0,), "Power"),
        "Power attack with the d6 showing 3 on Bob's d6 showing 2.",
    ),
]


@pytest.mark.parametrize(("action", "words"), IN_A_DUEL)
def test_advice_addresses_the_mover(action, words):
    assert describe_move(DUEL, 0, action, as_advice=True) == words


@pytest.mark.parametrize(("seat", "action", "words"), AMONG_THREE)
def test_other_players_are_named_when_there_are_more_than_two(seat, action, words):
    assert describe_move(CHAOS, seat, action, NAMES) == words


def test_every_kind_of_action_has_an_example():
    assert {type(row[-2]) for row in IN_A_DUEL + AMONG_THREE} == set(get_args(Action))


def test_an_unknown_action_is_an_error_and_not_a_pass():
    with pytest.raises(AssertionError):
        describe_move(DUEL, 0, object())
