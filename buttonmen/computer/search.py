"""Expectiminimax search through replies and rolls, as far as a budget allows."""

import numpy as np

from buttonmen.computer import batch_rules as rules
from buttonmen.computer.batch_rules import PositionBatch
from buttonmen.computer.die_tables import Array, DieTables
from buttonmen.computer.neural_network import Layers, predict

MAX_FIRST_ROLLS, MAX_LATER_ROLLS = 60, 20  # the most that are tried after one move
PRUNING_MARGIN = 0.04  # a move that looks this much worse than the best is not looked into
PREDICTION_COST = 5  # a prediction takes about as long as playing so many moves


class OutOfBudget(Exception):
    """The search would examine more positions than it is allowed."""


class Search:
    """Each method returns the chances that the side to move wins the round, a draw counting half.

    The budget is in positions and not in time, so the answers are the same on any machine.
    """

    def __init__(self, tables: DieTables, layers: Layers, budget: float) -> None:
        self.tables, self.layers, self.budget = tables, layers, budget

    def _spend(self, cost: float) -> None:
        """Charge `cost` to the budget, or raise `OutOfBudget` if too little is left."""
        if cost > self.budget:
            raise OutOfBudget
        self.budget -= cost

    def estimate(self, batch: PositionBatch) -> Array:
        """Return the neural network's estimates, with no look-ahead."""
        chances, live = rules.results(self.tables, batch), np.flatnonzero(~rules.are_over(batch))
        self._spend(len(live) * PREDICTION_COST)
        chances[live] = predict(self.tables, batch.select(live), self.layers)
        return chances

    def look_ahead(
        self, batch: PositionBatch, depth: int, rolls: int = MAX_FIRST_ROLLS, varied: bool = False
    ) -> Array:
        """Return the chances found by searching `depth` moves ahead."""
        chances, live = rules.results(self.tables, batch), np.flatnonzero(~rules.are_over(batch))
        if len(live):
            distinct, place = batch.select(live).distinct()
            self._spend(np.minimum(rules.ways_to_roll(self.tables, distinct), rolls).sum() * 2)
            rolled, counts = rules.roll(self.tables, distinct, rolls, varied)
            chances[live] = rules.mean_per_position(self._best(rolled, depth), counts)[place]
        return chances

    def _best(self, batch: PositionBatch, depth: int) -> Array:
        """Return the chance of each rolled position's best move, searching `depth` moves ahead."""
        after, parent = rules.moves(self.tables, batch)
        self._spend(after.number)
        distinct, place = after.distinct()
        chances = 1 - self.estimate(distinct)[place]
        if depth > 1:
            close = np.flatnonzero(
                chances >= rules.best_per_position(chances, parent)[parent] - PRUNING_MARGIN
            )
            chances, parent = (
                1 - self.look_ahead(after.select(close), depth - 1, MAX_LATER_ROLLS),
                parent[close],
            )
        return rules.best_per_position(chances, parent)

    def solve(self, batch: PositionBatch) -> Array:
        """Return exact chances, by searching every roll to the end of the round."""
        chances, live = rules.results(self.tables, batch), np.flatnonzero(~rules.are_over(batch))
        if len(live):
            distinct, place = batch.select(live).distinct()
            ways = rules.ways_to_roll(self.tables, distinct)
            self._spend(ways.sum() * 2)
            rolled, counts = rules.roll(self.tables, distinct, int(ways.max()))
            after, parent = rules.moves(self.tables, rolled)
            self._spend(after.number)
            best = rules.best_per_position(1 - self.solve(after), parent)
            chances[live] = rules.mean_per_position(best, counts)[place]
        return chances
