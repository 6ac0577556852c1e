"""The search's states lead to just what the rules do, with the same probabilities."""

from collections import Counter
from math import prod
from random import Random

import pytest
from msgspec.structs import replace

from buttonmen import Attack, legal_actions
from buttonmen.computer.skill_search.outcomes import outcomes_of
from buttonmen.computer.skill_search.round_states import RoundStates
from buttonmen.computer.skill_search.state_batch import StateBatch
from buttonmen.computer.skill_search.tally import Breadth
from buttonmen.die_properties import captured_score
from buttonmen.events import RoundEnded
from buttonmen.game import play_move
from tests.support.notation import table
from tests.support.random_games import ASKING_SPECIALS, FIRST_ASKING_SEED, random_game, random_table

EVERYTHING = Breadth(moves=1000, options=1000, tries=1000)
MAX_WAYS = 100  # a move that can go more ways is too slow to play in full


def summary(position, banked):
    seats = [(s.dice, s.barred, s.special_used, s.asked) for s in position.seats]
    return position.phase, position.to_act, position.passes, banked, *seats


def by_the_rules(position, move):
    """Return the probability of each position after the move, or of each result for seat 0."""

    def play(chance):
        log = []
        after = play_move(position, position.to_act[0], move, chance, log)
        for event in log:
            if isinstance(event, RoundEnded):
                return float(event.winners == (0,)) if event.winners else 0.5
        first, second = (captured_score(seat.captured) for seat in after.seats)
        return summary(after, first - second)

    return outcomes_of(play, 2 * MAX_WAYS)


def by_the_states(states, successors):
    found = Counter()
    for odds, unrolled in successors:
        for its, state in states.rolls(unrolled, MAX_WAYS, shift=0):
            context, first, second, banked = state
            if first and second and states.contexts[context].position.passes < 2:
                found[summary(states.position(state), banked)] += odds * its
            else:
                batch = StateBatch.of(states, [state])
                found[batch.for_first_seat(batch.known_results()).item()] += odds * its
    return found


def agrees(position, move):
    """Assert that a move comes to the same either way. Return False if that takes too long."""
    states = RoundStates(is_scored=True, breadth=EVERYTHING)
    state = states.state_of(position)
    (successors,) = states.successors(state, states.position(state), [move])
    ways = sum(
        prod(states.table.ways[f] for f in first + rest) for _, (_, first, rest, _) in successors
    )
    if (
        not states.is_exact
        or ways > MAX_WAYS
        or not (truth := by_the_rules(position, move)).is_exact
    ):
        return False
    assert by_the_states(states, successors) == pytest.approx(truth.odds), (position, move)
    return True


@pytest.mark.parametrize("seed", range(FIRST_ASKING_SEED["duel"] + len(ASKING_SPECIALS)))
def test_moves_from_a_game_with_each_skill_and_special(seed):
    positions = [step.after for step in random_game(seed) if step.after.phase.is_rolled]
    small = [each for each in positions if sum(len(seat.dice) for seat in each.seats) <= 10]
    luck, checked = Random(seed), 0
    for position in luck.sample(small, min(len(small), 10)):
        position = replace(position, seats=tuple(replace(s, drawn=()) for s in position.seats))
        checked += agrees(position, luck.choice(list(legal_actions(position, position.to_act[0]))))
    assert checked or any(die.wild for seat in small[0].seats for die in seat.dice)


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_moves_among_dice_with_several_skills(first):
    positions, luck = map(random_table, range(first, first + 100)), Random(first)
    checked = sum(agrees(each, luck.choice(list(legal_actions(each, 0)))) for each in positions)
    assert checked > 40


@pytest.mark.parametrize(
    ("own", "theirs", "specials"),
    [
        ("t^(4):2 o(3):1", "H(2):2 (4):1", ("", "")),
        ("tm(3):2 (3):1", "%(5):4 (4):1", ("", "")),
        ("tv(2):2 (3):1", "_=(3):2 (4):1", ("", "")),
        ("(2):2 `o(4):4", "(1):1 k(6):5", ("", "")),
        ("t(2):2 (3):1", "@(2):2 (4):1", ("", "")),
        ("k(6):2 F(4):4 (3):1", "(6):6 G(4):3", ("", "")),
        ("R(4/6=4):2 RH(2):1 O(4):2", "(6):5 (4):2", ("cheese-weasel", "")),
        ("b(3):2 Z(3):1 T(2):1", "J(4):3 (2):2", ("orry", "")),
    ],
)
def test_every_move_where_rolls_decide_several_things(own, theirs, specials):
    position = table(own, theirs, specials=specials).position
    moves = list(legal_actions(position, 0))
    assert [agrees(position, move) for move in moves] == [True] * len(moves)


def test_each_distinct_legal_move_is_a_choice():
    position = table("(6):3 (6):3 (4/8=4)!:1 F(4):2", "(8):3 (8):7").position
    states = RoundStates(is_scored=True, breadth=EVERYTHING)
    state = states.state_of(position)
    every = states.successors(state, position, list(legal_actions(position, 0)))
    assert states.choices(state) == (0, list(dict.fromkeys(every)))
    assert states.is_exact


def test_a_search_that_leaves_out_a_turbo_size_knows_that_it_is_not_exact():
    states = RoundStates(is_scored=True, breadth=Breadth(moves=40, options=5, tries=24))
    _, choices = states.choices(states.state_of(table("(X=8)!:6", "(4):1 (8):7").position))
    assert (len(choices), states.is_exact) == (5, False)


def test_a_trip_has_an_outcome_for_each_way_to_fail_and_one_for_success():
    position = table("t(4):1 (6):1", "(20):20 (6):6").position
    states = RoundStates(is_scored=True, breadth=EVERYTHING)
    (found,) = states.successors(states.state_of(position), position, [Attack((0,), (0,), "Trip")])
    assert sorted(odds for odds, _ in found) == pytest.approx(
        [10 / 80, *(n / 80 for n in range(16, 20))]
    )


def test_a_sample_of_rolls_is_even_and_holds_the_smaller_sample():
    position = table("(8):3 (16):4 (2):1", "(8):7 (6):6").position
    states = RoundStates(is_scored=True, breadth=EVERYTHING)
    attack = Attack((0, 1), (0,), "Skill")
    (((_, state),),) = states.successors(states.state_of(position), position, [attack])
    small, large = ([each for _, each in states.rolls(state, n, shift=5)] for n in (16, 32))
    assert set(small) < set(large)
    for place, size in enumerate([8, 16]):
        values = Counter(states.position(each).seats[0].dice[place].value for each in large)
        assert values == dict.fromkeys(range(1, size + 1), 32 // size)
