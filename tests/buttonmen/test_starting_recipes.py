"""Specials that look at the opponent, when there is more than one or they come and go."""

import pytest

from buttonmen import Button
from tests.support.notation import ANN, BOB, CY, DEE, EVE, power, seated, show, started


def recipes(game):
    return [show(seat.recipe) for seat in game.position.seats]


@pytest.mark.parametrize(
    ("echoes", "seat", "copied"),
    [
        ([ANN], ANN, "(2)"),
        ([ANN, BOB], ANN, "(4)"),
        ([DEE], DEE, "(1)"),
        ([EVE], EVE, "(1)"),
        ([ANN, BOB, DEE], ANN, "(4) (4) (10) (12) (X)"),
    ],
)
def test_echo_copies_the_first_opponent_to_the_left_who_is_no_copier_and_not_the_referee(
    echoes, seat, copied
):
    specials = dict.fromkeys(echoes, "echo")
    game = started("fifth-wheel", "(1)", "(2)", "(3)", "(4)", "(5)", specials=specials)
    assert recipes(game)[seat] == copied


@pytest.mark.parametrize(
    ("bruno", "settled"),
    [("(X) +(8)", "(X) (X) +(8)"), ("(4) " * 11, "(4) " * 11 + "(X)")],
    ids=["an Auxiliary die", "the most dice"],
)
def test_a_special_adds_its_die_to_any_recipe_that_is_valid(bruno, settled):
    game = started("duel", bruno, "(X)", specials={ANN: "bruno", BOB: "pappy"})
    assert recipes(game)[ANN] == settled


def test_in_a_royale_echo_copies_the_survivors_whole_recipe():
    game = seated("royale", "(6):5 | (8):1", "(4):2", benches={BOB: [Button("Echo", "", "echo")]})
    assert game.play(power(0, on=0), rolls=[1, 2, 3]).rows[BOB] == "(6):2 (8):3"


@pytest.mark.parametrize(
    ("pappy", "brunos", "pappys"), [(DEE, "(6) (X)", "(6) B(X)"), (CY, "(6)", "(6)")]
)
def test_bruno_and_pappy_add_their_die_if_any_opponent_is_the_other(pappy, brunos, pappys):
    settled = recipes(started("tag-team", *["(6)"] * 4, specials={ANN: "bruno", pappy: "pappy"}))
    assert (settled[ANN], settled[pappy]) == (brunos, pappys)
