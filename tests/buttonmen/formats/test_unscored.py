"""The rulings that every format without a score shares."""

import pytest

from buttonmen import BringIn, Button, Phase, SendIn
from tests.support.notation import ANN, BOB, attack, power, seated, started

SEATS = {"tag-team": 4, "fifth-wheel": 5, "royale": 2, "chaos": 3}


def brawl(form, ann, bob):
    return seated(form, ann, bob, *["(6):6"] * (SEATS[form] - 2))


def opened(form, rolls):
    if form == "chaos":
        return started(form, *["(6)"] * 3, rolls=rolls)
    if form == "royale":
        game = started(form, *[[Button("Six", "(6)"), Button("Eight", "(8)")]] * 2)
        return game.play(BringIn(0), seat=ANN).play(BringIn(0), rolls)
    return (
        started(form, *["(6)"] * SEATS[form]).play(SendIn(ANN), seat=ANN).play(SendIn(BOB), rolls)
    )


@pytest.mark.parametrize("form", SEATS)
def test_a_full_tie_is_rerolled_and_the_third_in_a_row_is_tossed(form):
    rest = [6] * (SEATS[form] - 2)
    tie = [3, 3, *rest]
    assert opened(form, [*tie, *tie, 2, 1, *rest]).log[-1] == "Bob won the initiative."
    game = opened(form, [*tie, *tie, *tie, BOB])
    assert game.log[-1] == "Bob won the toss for the initiative."
    assert (game.waiting, game.position.round, game.position.draws) == ((Phase.ATTACK, BOB), 1, 0)


@pytest.mark.parametrize("form", SEATS)
def test_a_die_spent_on_a_boom_is_lost(form):
    game = brawl(form, "b(6):1 (4):1", "(8):7").play(attack(0, on=0, kind="Boom"), rolls=[2])
    assert game.lost[:2] == ("b(6):1", "")


@pytest.mark.parametrize("form", SEATS)
@pytest.mark.parametrize(
    ("lost", "rolls", "dice"), [(20, [1, 2], "(3):1 (3):2"), (21, [1], "%(6):1")]
)
def test_no_radioactive_split_gives_a_player_more_than_22_dice_lost_ones_included(
    form, lost, rolls, dice
):
    game = brawl(form, "%(6):5 |" + " (1):1" * lost, "(4):2 (8):7")
    assert game.play(power(0, on=0), rolls).rows[ANN] == dice
