"""Train `buttonmen.computer.team_network` from scratch: `python -m training.team_play`.

Teams play Tag-Team by the network's own choice of move, with plain dice of published buttons'
sizes. For each position that a move leads to, the target is the estimate of the best reply once
rolled.
"""

import argparse
import random
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from rich.progress import track

import buttonmen.computer
from buttonmen.computer.batch_rules import PositionBatch, best_per_position, best_places
from buttonmen.computer.die_tables import SLOTS, UNROLLED, Array, DieTables
from buttonmen.computer.neural_network import Layers, activations, predict, trained_layers
from buttonmen.computer.team_network import LOST, MAX_SIZE, WEIGHTS_FILE, TeamBatch, features
from buttonmen.dice import Die
from training import tag_team_rules as rules
from training.self_play import Optimiser, random_lineups

WIDTHS = (96, 32, 2)
LINEUP_DRAWS = 15  # of `random_lineups`
ROUNDS = 256  # under way at once
EXPLORATION_RATE = 0.1  # of moves
REPLAY_TURNS = 200
STEPS, BATCH = 4, 512  # after each turn
FIRST_LEARNING_RATE, LAST_LEARNING_RATE = 3e-3, 5e-5


class Fights:
    """Estimates the fight in the ring with the duel's network."""

    def __init__(self) -> None:
        dice = [Die((size,)) for size in range(1, MAX_SIZE + 1)]
        self.tables = DieTables(dice, is_scored=False)
        self.faces = np.zeros((MAX_SIZE + 1, MAX_SIZE + 2), int)  # [size, value]
        for die in dice:
            for value in (UNROLLED, *range(1, die.size + 1)):
                self.faces[die.size, value] = self.tables.row((replace(die, value=value),))[0]

    def chances(self, batch: TeamBatch) -> Array:
        """Return the chance that our fighter would win if nobody outside took part."""
        sizes, values = batch.sizes[:2], batch.values[:2]
        largest_first = np.argsort(-sizes * (values != LOST), axis=1, kind="stable")
        own, theirs = np.take_along_axis(self.faces[sizes, values], largest_first, axis=1)
        level = self.tables["prize"][own].sum(0) - self.tables["prize"][theirs].sum(0)
        is_second = ~batch.fighter_is_next[0] & batch.fighter_is_next[1]
        fights = PositionBatch(own, theirs, level, np.zeros(len(level), int)).turned(is_second)
        distinct, place = fights.distinct()
        found = predict(self.tables, distinct, trained_layers())[place]
        return np.where(is_second, 1 - found, found)


def random_sizes(rng: random.Random) -> Array:
    """Return the sizes of random published buttons' dice, as [lineup, die]."""
    rows = [row for _ in range(LINEUP_DRAWS) for row in random_lineups(rng)]
    sizes = [[max(die.size, 1) for die in row] + [0] * (SLOTS - len(row)) for row in rows]
    return np.minimum(sizes, MAX_SIZE)


def openings(lineups: Array, count: int, rng: np.random.Generator) -> TeamBatch:
    """Return unrolled opening positions, in which a fighter moves first."""
    sizes = lineups[rng.integers(len(lineups), size=(4, count))].transpose(0, 2, 1)
    fighter_is_next = np.array([np.ones(count, bool), rng.random(count) < 0.5])
    return TeamBatch(sizes, np.where(sizes, UNROLLED, LOST), fighter_is_next)


def examples(batch: TeamBatch, fights: Fights) -> Array:
    """Return the share of each of the network's two outputs, followed by its inputs."""
    chances = fights.chances(batch)
    return np.vstack([chances, 1 - chances, features(batch)], dtype=np.float32)


def estimate(seen: Array, layers: Layers) -> Array:
    """Return the chance that the team to move wins the round, in each of some `examples`."""
    chances: Array = (seen[:2] * activations(seen[2:], layers)[-1]).sum(0)
    return chances


def pick(chances: Array, parent: Array, noise: Array, rng: np.random.Generator) -> Array:
    """Return the index of each position's best move, after adding so much noise to its chances."""
    return best_places(chances + rng.random(len(chances)) * noise[parent], parent)


def learn(learner: Optimiser, seen: Array, targets: Array, rate: float) -> None:
    """Take one gradient step, in which each output takes its share of the error."""
    outputs = activations(seen[2:], learner.layers)[-1]
    error = targets - (seen[:2] * outputs).sum(0)
    learner.learn(seen[2:], outputs + seen[:2] * error, rate)


def train(turns: int, seed: int) -> list[Array]:
    """Train a new network, and return its weights and biases."""
    rng, lineups, fights = np.random.default_rng(seed), random_sizes(random.Random(seed)), Fights()
    unrolled = openings(lineups, ROUNDS, rng)
    inputs = len(features(unrolled))
    learner = Optimiser(inputs, rng, WIDTHS)
    memory = np.zeros((REPLAY_TURNS, ROUNDS, 2 + inputs + 1), np.float32)  # examples and targets
    for turn in track(range(turns), "Playing and learning"):
        after, parent = rules.moves(rules.roll(unrolled, rng))
        pinned = rules.are_pinned(after)
        chances = np.where(pinned, 1, 1 - estimate(examples(after, fights), learner.layers))
        best = best_per_position(chances, parent)
        memory[turn % REPLAY_TURNS] = np.vstack([examples(unrolled, fights), best]).T

        noise = np.where(rng.random(ROUNDS) < EXPLORATION_RATE, 0.3, 1e-6)
        chosen = pick(chances, parent, noise, rng)
        pairs = zip(openings(lineups, ROUNDS, rng), after.select(chosen), strict=True)
        unrolled = TeamBatch(*(np.where(pinned[chosen], new, going) for new, going in pairs))

        rate = FIRST_LEARNING_RATE + (LAST_LEARNING_RATE - FIRST_LEARNING_RATE) * turn / turns
        known = memory[: turn + 1].reshape(-1, memory.shape[2])
        for places in rng.integers(len(known), size=(STEPS, BATCH)):
            sample = known[places].T
            learn(learner, sample[:-1], sample[-1], rate)
    return learner.arrays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default=Path(buttonmen.computer.__file__).with_name(WEIGHTS_FILE))
    options = parser.parse_args()
    np.savez(options.out, *(each.astype(np.float16) for each in train(options.turns, options.seed)))


if __name__ == "__main__":
    main()
