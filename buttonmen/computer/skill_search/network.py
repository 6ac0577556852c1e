"""A neural network that estimates the mover's chance of the round, from every die's skills.

The same layers read each die, so it takes any number of them, in any order. Its weights come from
self-play: see `training/skill_self_play.py`.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search.face_facts import SKILL_CODES
from buttonmen.computer.skill_search.network_inputs import Inputs, inputs_of
from buttonmen.computer.skill_search.state_batch import StateBatch

WEIGHTS_FILE = "weights.npz"
CHUNK_SIZE = 600  # states; more would not stay in the processor's cache


class Weights(NamedTuple):
    """Each matrix is [input, output]."""

    die: Array  # reads a die by itself
    die_bias: Array
    table: Array  # reads the sums of that over each row, and gives a bias for each side's dice
    table_bias: Array
    again: Array  # reads each die again, with that bias
    rows: Array  # reads the sums of that over each row
    rows_bias: Array
    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array


class Activations(NamedTuple):
    """What each layer gives."""

    die: Array
    table: Array
    again: Array
    sums: Array
    rows: Array
    hidden: Array
    chance: Array


@cache
def trained_weights() -> Weights:
    """Load the shipped weights. A skill that is newer than they are counts for nothing in them."""
    with (files(__package__) / WEIGHTS_FILE).open("rb") as file, np.load(file) as stored:
        weights = Weights(*(stored[name].astype(np.float32) for name in Weights._fields))
        known = str(stored["skills"])
    is_same = np.array([[code == each for each in known] for code in SKILL_CODES], np.float32)
    skills, rest = np.split(weights.die, [len(known)])
    return weights._replace(die=np.vstack([is_same @ skills, rest]))


def estimate(batch: StateBatch, weights: Weights) -> tuple[Array, Array]:
    """Return seat 0's chance in each state, and whether that is known and no estimate."""
    chances = batch.known_results()
    is_known = ~np.isnan(chances)
    open_states = np.flatnonzero(~is_known)
    for start in range(0, len(open_states), CHUNK_SIZE):
        part = open_states[start : start + CHUNK_SIZE]
        chances[part] = activations(inputs_of(batch.select(part)), weights).chance
    return batch.for_first_seat(chances), is_known


def activations(inputs: Inputs, weights: Weights) -> Activations:
    """Run the network."""
    die = _rectified(inputs.dice @ weights.die, weights.die_bias)
    table = np.hstack([row_sums(die, inputs), inputs.whole])
    by_side = (table @ weights.table + weights.table_bias).reshape(2 * len(table), -1)
    again = _rectified(die @ weights.again, by_side.take(inputs.side, axis=0))
    sums = np.hstack([row_sums(again, inputs), inputs.whole])
    rows = _rectified(sums @ weights.rows, weights.rows_bias)
    hidden = _rectified(rows @ weights.hidden, weights.hidden_bias)
    chance = (1 + np.tanh((hidden @ weights.output + weights.output_bias)[:, 0] / 2)) / 2
    return Activations(die, table, again, sums, rows, hidden, chance)


def _rectified(sums: Array, bias: Array) -> Array:
    sums += bias
    return np.maximum(sums, 0, out=sums)


def row_sums(by_die: Array, inputs: Inputs) -> Array:
    """Return the sum over the mover's dice beside that over the other's, for each state."""
    states = len(inputs.whole)
    spread = np.zeros((inputs.place.max() + 1, 2 * states, by_die.shape[1]), by_die.dtype)
    spread[inputs.place, inputs.side] = by_die
    sums: Array = spread.sum(0).reshape(states, -1)
    return sums
