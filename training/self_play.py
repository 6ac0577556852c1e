"""Train the computer's neural network from scratch: `python -m training.self_play`.

Published buttons, at random sizes, play each other by the network's own choice of move. For each
position that a move leads to, the target is the network's estimate of the best reply once rolled.
"""

import argparse
import random
from collections import deque
from itertools import pairwise
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from rich.progress import track

import buttonmen.computer
from buttonmen import Phase, RandomChance, apply, catalogue, random_action, start
from buttonmen.computer import batch_rules as rules
from buttonmen.computer.batch_rules import PositionBatch
from buttonmen.computer.die_tables import SLOTS, UNROLLED, Array, DieTables
from buttonmen.computer.neural_network import WEIGHTS_FILE, Layers, activations, features
from buttonmen.computer.search import Search
from buttonmen.dice import Row
from training.adam import Adam

HIDDEN_WIDTHS = (128, 48)
LINEUPS = 40  # in one generation
ROUNDS = 1500  # in one generation
UNSCORED_FRACTION = 0.2  # of rounds, as in the formats where the last die standing wins
EXPLORATION_RATE = 0.2  # of moves, so that it also learns what is wrong with the bad ones
REPLAY_GENERATIONS = 12  # generations
STEPS, BATCH = 100, 512  # in one generation
FIRST_LEARNING_RATE, LAST_LEARNING_RATE = 2e-3, 2e-5


def random_lineups(rng: random.Random) -> list[Row]:
    """Return the unrolled dice of random published buttons, in order of total size."""
    entries = [
        entry
        for each in catalogue.published_sets()
        for entry in each.buttons
        if not entry.waits_for
    ]
    buttons = [buttonmen.Button(each.name, each.recipe, each.special) for each in entries]
    rows: list[Row] = []
    while len(rows) < LINEUPS:
        chance = RandomChance(rng.getrandbits(32))
        position = start(rng.sample(buttons, 2), chance).position
        while position.phase not in (Phase.INITIATIVE, Phase.ATTACK, Phase.OVER):
            seat = position.to_act[0]
            position = apply(position, seat, random_action(position, seat, rng), chance).position
        for each in position.seats:
            rows.append(tuple(replace(die, value=UNROLLED) for die in each.lineup[:SLOTS]))
    return sorted(filter(None, rows), key=lambda row: sum(die.size for die in row))


def random_openings(tables: DieTables, rows: list[Row], rng: np.random.Generator) -> PositionBatch:
    """Return opening positions. Half of the pairs are close in size, as players tend to choose."""
    table = np.array([tables.row(row) for row in rows]).T
    first = rng.integers(len(rows), size=ROUNDS)
    step = np.where(np.arange(ROUNDS) % 2, rng.integers(-4, 5, ROUNDS), rng.permutation(first))
    own, theirs = table[:, first], table[:, (first + step) % len(rows)]
    level = tables["prize"][own].sum(0) - tables["prize"][theirs].sum(0)
    banked = np.where(rng.random(ROUNDS) < UNSCORED_FRACTION, level, np.float32(0))
    batch = roll_at_random(tables, PositionBatch(own, theirs, banked, np.zeros(ROUNDS, int)), rng)
    return batch.turned(rules.initiative(tables, batch) < 0)


def roll_at_random(
    tables: DieTables, batch: PositionBatch, rng: np.random.Generator
) -> PositionBatch:
    """Return the batch with every unrolled die rolled."""
    own, theirs = (tables.rolls[tables.start[r] + rng.integers(tables.ways[r])] for r in batch[:2])
    return batch._replace(own=own, theirs=theirs)


def training_examples(layers: Layers, rng: np.random.Generator) -> tuple[Array, Array]:
    """Play one generation.

    Return its inputs as [example, feature], and each one's target chance.
    """
    rows = random_lineups(random.Random(int(rng.integers(1 << 32))))
    tables = DieTables(die for row in rows for die in row)
    search = Search(tables, layers, budget=np.inf)
    unrolled = rolled = random_openings(tables, rows, rng)
    seen, worth = [], []
    while rolled.number:
        after, parent = rules.moves(tables, rolled)
        chances = 1 - search.estimate(after)
        best = rules.best_per_position(chances, parent)
        # It is also asked about dice that have all been rolled, but less often.
        also = np.flatnonzero(rng.random(rolled.number) < 0.15)
        seen += [features(tables, unrolled), features(tables, rolled.select(also))]
        worth += [best, best[also]]

        explores = rng.random(rolled.number) < EXPLORATION_RATE
        liking = chances + rng.random(len(chances)) * np.where(explores[parent], 0.5, 1e-6)
        chosen = liking == rules.best_per_position(liking, parent)[parent]
        unrolled = after.select(np.flatnonzero(chosen & ~rules.are_over(after)))
        rolled = roll_at_random(tables, unrolled, rng)
    return np.concatenate(seen, axis=1).T.copy(), np.concatenate(worth)


class Optimiser:
    """Holds the network's layers, and trains them with Adam on the cross-entropy."""

    def __init__(
        self, inputs: int, rng: np.random.Generator, widths: tuple[int, ...] = (*HIDDEN_WIDTHS, 1)
    ) -> None:
        self.layers = [
            ((rng.standard_normal((out, into)) / into**0.5).astype("f"), np.zeros((out, 1), "f"))
            for into, out in pairwise([inputs, *widths])
        ]
        self.arrays = [array for layer in self.layers for array in layer]
        self._adam = Adam(self.arrays)

    def learn(self, inputs: Array, chances: Array, rate: float) -> None:
        """Take one gradient step on a batch."""
        self._adam.step(self._slopes(inputs, chances), rate)

    def _slopes(self, inputs: Array, chances: Array) -> list[Array]:
        *given, answer = activations(inputs, self.layers)
        error, slopes = (answer - chances) / answer.shape[1], list[Array]()
        for (weights, _), taken in zip(self.layers[::-1], given[::-1], strict=True):
            slopes[:0] = [error @ taken.T + 1e-7 * weights, error.sum(1, keepdims=True)]
            if taken is not inputs:
                error = (weights.T @ error) * (taken > 0)
        return slopes


def train(generations: int, seed: int) -> list[Array]:
    """Train a new network, and return its weights and biases."""
    rng = np.random.default_rng(seed)
    no_dice, zero = np.zeros((SLOTS, 1), int), np.zeros(1)
    learner = Optimiser(
        len(features(DieTables([]), PositionBatch(no_dice, no_dice, zero, zero))), rng
    )
    memory: deque[tuple[Array, Array]] = deque(maxlen=REPLAY_GENERATIONS)
    for generation in track(range(generations), "Playing and learning"):
        memory.append(training_examples(learner.layers, rng))
        rate = (
            FIRST_LEARNING_RATE
            + (LAST_LEARNING_RATE - FIRST_LEARNING_RATE) * generation / generations
        )
        for _ in range(STEPS):
            picks = [rng.integers(len(worth), size=BATCH // len(memory)) for _, worth in memory]
            parts = [(seen[at], worth[at]) for (seen, worth), at in zip(memory, picks, strict=True)]
            inputs, chances = map(np.concatenate, zip(*parts, strict=True))
            learner.learn(inputs.T, chances, rate)
    return learner.arrays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=700)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default=Path(buttonmen.computer.__file__).with_name(WEIGHTS_FILE))
    options = parser.parse_args()
    np.savez(
        options.out, *(each.astype(np.float16) for each in train(options.generations, options.seed))
    )


if __name__ == "__main__":
    main()
