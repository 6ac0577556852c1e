from random import Random

import pytest

from buttonmen import Attack, Regain, Reroll, Rules, TagIn
from buttonmen.balance import legal_buttons
from buttonmen.computer import PLAYERS
from buttonmen.computer.team_play import team_estimate
from buttonmen.simulation import simulate
from tests.support.notation import ANN, CY, DEE, EVE, seated

STRONG = "(6):5 (8):7 (10):9 (12):11 (20):17"


def hard(*rows, turn, form="tag-team"):
    return PLAYERS["hard"](seated(form, *rows, turn=turn).position, turn, Random(0))


def test_it_tags_in_for_a_partner_who_is_about_to_be_pinned():
    assert isinstance(
        hard("(8):5 | (6):1 (10):1", "(12):9 (20):15", STRONG, STRONG, turn=CY), TagIn
    )


def test_it_does_not_tag_out_a_partner_who_is_about_to_win():
    move = hard("(20):20 (20):17", "(4):2 | (6):1", STRONG, "| (4):1 (4):1", turn=CY)
    assert not isinstance(move, TagIn)


def test_it_punks_the_die_that_would_save_an_opponent_from_a_pin():
    """Only Dee's 3 can tag Bob."""
    move = hard(STRONG, "(4):3 | (6):1", "(4):3 (20):12 | (20):1", "(4):3 (20):12", turn=CY)
    assert (move.defender, move.targets) == (DEE, (0,))


def test_in_the_ring_it_takes_the_die_that_an_opponent_could_tag():
    """Dee can tag Bob's 3, and not his 4."""
    move = hard("(12):9 (12):10", "(6):3 (6):4", "(8):8 (8):7", "(6):3 (12):12 (20):19", turn=ANN)
    assert move.targets == (0,)


def test_it_regains_a_useful_die_before_a_poor_one():
    assert hard(STRONG, STRONG, "(4):1 | (1):1 (12):1", "(6):6 (20):20", turn=CY) == Regain(1)


def test_it_rerolls_the_die_that_may_let_it_tag():
    """Ann has two dice left, which only Cy's d4 is likely to match."""
    move = hard("(4):2 (4):3 | (6):1", STRONG, "(4):4 (20):20 (20):19 (20):18", "(2):1", turn=CY)
    assert move == Reroll(0)


def test_a_third_member_of_a_team_counts():
    def chance(third):
        position = seated("tag-team", *[STRONG] * 4, third, STRONG).position
        base, weight = team_estimate(position, 0)
        return base + weight / 2

    assert chance(STRONG) > chance("| " + STRONG) + 0.05


def test_a_referee_punks_whoever_has_most_dice():
    rows = STRONG, STRONG, "(6):5 (8):1", STRONG, "(6):5 | (20):1"
    move = hard(*rows, turn=EVE, form="fifth-wheel")
    assert isinstance(move, Attack)
    assert move.defender == DEE


@pytest.mark.parametrize(("form", "seats"), [("fifth-wheel", 5), ("tag-team", 6)])
@pytest.mark.parametrize("seed", range(3))
def test_a_round_between_computers_ends_in_a_pin_within_a_hundred_turns(form, seats, seed):
    def quick(position, seat, random):
        assert position.turns < 100
        return PLAYERS["quick"](position, seat, random)

    buttons = Random(seed).sample(legal_buttons(), seats)
    (end,) = simulate(buttons, 1, seed, Rules(form, rounds=1), [quick] * seats)
    assert end.winner is not None
