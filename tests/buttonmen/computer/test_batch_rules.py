"""The computer's fast rules against the real ones."""

import random
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from buttonmen import Phase, legal_actions, order
from buttonmen.computer import appraise
from buttonmen.computer import batch_rules as rules
from buttonmen.computer.die_tables import DieTables
from buttonmen.computer.move_evaluation import as_batch
from buttonmen.computer.move_outcomes import move_outcomes, outcome_of
from buttonmen.events import RoundEnded
from buttonmen.phases.turns import Turn
from buttonmen.randomness import Tape, TapeExhausted
from tests.support.notation import new_game, table

SKILLS = ["", "", "s", "p", "n", "g", "q", "d", "I", "M", "w", "sg", "pn", "dg", "~[7]"]
SKILLS += ["z", "z", "#", "#", "sz", "zn", "dz", "d#", "szI"]


def some_table(seed, counts, forms):
    luck = random.Random(seed)

    def die():
        skills, form = luck.choice(SKILLS), luck.choice(forms)
        halves = [int(half) for half in form.split(",")]
        value = sum(half if "M" in skills else luck.randint(1, half) for half in halves)
        return f"{skills}({form}):{value}"

    rows = (" ".join(die() for _ in range(luck.choice(counts))) for _ in range(2))
    return table(*rows).position


def as_sets(fights):
    columns = zip(fights.own.T, fights.theirs.T, fights.banked, fights.passes, strict=True)
    return {(tuple(sorted(own)), tuple(sorted(theirs)), *rest) for own, theirs, *rest in columns}


@pytest.mark.parametrize("seed", range(250))
def test_the_moves_are_the_real_ones(seed):
    position = some_table(seed, [2, 3, 4, 5, 6], ["2", "4", "6", "10", "20", "3,4"])
    real = [move_outcomes(position, 0, move, 1)[0].remaining for move in legal_actions(position, 0)]
    faces = DieTables(die for seat in position.seats for die in seat.dice)
    fast, _ = rules.moves(faces, as_batch(faces, [outcome_of(position, 0).remaining]))
    going_on = np.flatnonzero(~rules.are_over(fast))
    assert as_sets(fast.select(going_on)) == as_sets(as_batch(faces, list(filter(None, real))))
    assert (len(going_on) < fast.number) == (None in real)


def by_the_rules(position, action, drawn=()):
    """Seat 0's chance after a move, from every roll and reply that the real rules allow."""
    log = []
    try:
        after = Turn(position, position.to_act[0]).take(action, Tape(drawn), log)
    except TapeExhausted as need:
        chances = [by_the_rules(position, action, (*drawn, each)) for each in need.options]
        return sum(chances) / len(chances)
    if isinstance(log[-1], RoundEnded):
        return Fraction(1, 2) if not log[-1].winners else Fraction(log[-1].winners == (0,))
    return best_by_the_rules(after)


@cache
def best_by_the_rules(position):
    seat = position.to_act[0]
    moves = legal_actions(position, seat)
    return (min if seat else max)(by_the_rules(position, move) for move in moves)


@pytest.mark.parametrize("seed", range(25))
def test_a_chance_called_exact_is_what_the_real_rules_give(seed):
    position = some_table(seed, [2, 3], ["2", "3", "4", "1,2"])
    for move, chance, exact in appraise(position, 0):
        assert exact
        assert chance == pytest.approx(by_the_rules(position, move), abs=1e-5)


@pytest.mark.parametrize("dice", ["(C):5", "t(C):5", "(4):1 " * 6])
def test_a_chance_is_not_called_exact_where_anything_was_left_out(dice):
    assert not appraise(table(dice, "(4):1 (6):3 (6):2").position, 0)[0].exact


@pytest.mark.parametrize("code", sorted(set(order.SKILLS) - set("@+rtO")))
def test_an_ending_with_any_skill_is_what_the_real_rules_give(code):
    luck, solved = random.Random(code), 0
    form = "(2/3=2)" if code == "!" else "(T=2)" if code in "?&" else "(3)"
    skilled = f"{form}{code}" if code in "!?&" else f"{code}{form}"
    for _ in range(4):
        dice = [f"{die}:{luck.randint(1, 2)}" for die in (skilled, "(2)", "(4)", "(2)")]
        luck.shuffle(dice)
        position = table(" ".join(dice[:2]), " ".join(dice[2:])).position
        for move, chance, exact in appraise(position, 0):
            solved += exact
            assert not exact or chance == pytest.approx(by_the_rules(position, move), abs=1e-5)
    assert solved


def test_a_trip_that_can_be_tried_again_is_solved():
    """A lone Konstant die cannot attack, so half of the tries fail and lead back here."""
    assert appraise(table("t(2):1", "k(2):2").position, 0)[0][1:] == (pytest.approx(1), True)


def test_dice_past_the_sixth_are_not_given_away():
    assert appraise(table("(4):1", "(20):9 " * 10).position, 0)[0].chance < 0.05


def test_the_initiative_is_the_real_one():
    for seed in range(60):
        luck = random.Random(seed)
        rolls = [luck.randint(1, 4) for _ in range(7)]
        position = new_game("(4) (4) g(4) w(4)", "(4) (4) (4)", rolls).position
        assert position.phase is Phase.ATTACK
        remaining = outcome_of(position, 0).remaining
        faces = DieTables(remaining.mover + remaining.other)
        assert np.array_equal(rules.initiative(faces, as_batch(faces, [remaining])), [1])
