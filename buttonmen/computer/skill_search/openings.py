"""The chance of winning a round before it is rolled, by the network that sees every skill."""

from collections.abc import Sequence

import numpy as np

from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search.face_facts import NEVER
from buttonmen.computer.skill_search.network import estimate, trained_weights
from buttonmen.computer.skill_search.round_states import RoundStates
from buttonmen.computer.skill_search.state_batch import StateBatch
from buttonmen.computer.skill_search.tally import Breadth
from buttonmen.computer.skill_search.turn_context import has_reaction, opening_context
from buttonmen.computer.skill_search.unrolled import with_unrolled
from buttonmen.dice import Row
from buttonmen.position import Seat


def opening_chances(
    pairs: Sequence[tuple[Row, Row]],
    seats: tuple[Seat, Seat],
    first: int,
    is_scored: bool,
    deals: int,
) -> Array:
    """Return the first row's chance in each pair, over so many opening rolls of each.

    `first` is 1 if that row must move first, -1 if the other must, and 0 if the roll decides.
    """
    states = RoundStates(is_scored, Breadth(0, 0, 0))
    unrolled, contexts = [], []
    for pair in pairs:
        rows = [with_unrolled(row) for row in pair]
        # For each seat that may win the initiative.
        both = [opening_context(seats, n, not first and has_reaction(pair[1 - n])) for n in (0, 1)]
        contexts.append([states.contexts.number(each) for each in both])
        unrolled.append(states.state(opening_context(seats, 0, False), rows[0], rows[1], 0))
    dealt = StateBatch.of(states, unrolled).rolled(deals)
    own, theirs = np.sort(np.where(dealt.rows, dealt["opening"], NEVER), axis=1)
    lower = np.sign(theirs - own)
    winner = first or lower[(lower != 0).argmax(0), np.arange(len(dealt))]
    by_winner = np.array(contexts).repeat(deals, axis=0)
    begun = dealt.with_contexts(np.where(winner < 0, by_winner[:, 1], by_winner[:, 0]))
    chances = np.where(winner, estimate(begun, trained_weights())[0], 0.5)  # a tie is a draw
    mean: Array = chances.reshape(len(pairs), deals).mean(1)
    return mean
