"""Looking ahead through every reply and roll, as far as a budget allows."""

import numpy as np

from buttonmen.computer import batch_rules as rules
from buttonmen.computer.batch_rules import PositionBatch
from buttonmen.computer.die_tables import Array, DieTables
from buttonmen.computer.neural_network import Layers, predict

MAX_FIRST_ROLLS, MAX_LATER_ROLLS = 60, 20  # the most that are tried after one move
PRUNING_MARGIN = 0.04  # a move that looks this much worse than the best is not looked into
PREDICTION_COST = 5  # a guess takes about as long as playing so many moves


class OutOfBudget(Exception):
    pass


class Search:
    """Each answer is the chance that the side to move wins the round, a draw counting half.

    The budget is in positions and not in time, so the answers are the same on any machine.
    """

    def __init__(self, faces: DieTables, layers: Layers, budget: float) -> None:
        self.faces, self.layers, self.budget = faces, layers, budget

    def _spend(self, cost: float) -> None:
        if cost > self.budget:
            raise OutOfBudget
        self.budget -= cost

    def glance(self, fights: PositionBatch) -> Array:
        chances, live = rules.results(self.faces, fights), np.flatnonzero(~rules.are_over(fights))
        self._spend(len(live) * PREDICTION_COST)
        chances[live] = predict(self.faces, fights.some(live), self.layers)
        return chances

    def look(self, fights: PositionBatch, depth: int, rolls: int = MAX_FIRST_ROLLS) -> Array:
        """`depth` moves ahead."""
        chances, live = rules.results(self.faces, fights), np.flatnonzero(~rules.are_over(fights))
        if len(live):
            distinct, place = fights.some(live).distinct()
            self._spend(np.minimum(rules.ways_to_roll(self.faces, distinct), rolls).sum() * 2)
            rolled, counts = rules.roll(self.faces, distinct, rolls)
            chances[live] = rules.mean_per_position(self._best(rolled, depth), counts)[place]
        return chances

    def _best(self, fights: PositionBatch, depth: int) -> Array:
        after, parent = rules.moves(self.faces, fights)
        self._spend(after.number)
        distinct, place = after.distinct()
        chances = 1 - self.glance(distinct)[place]
        if depth > 1:
            close = np.flatnonzero(
                chances >= rules.best_per_position(chances, parent)[parent] - PRUNING_MARGIN
            )
            chances, parent = (
                1 - self.look(after.some(close), depth - 1, MAX_LATER_ROLLS),
                parent[close],
            )
        return rules.best_per_position(chances, parent)

    def solve(self, fights: PositionBatch) -> Array:
        """To the end of the round, with no guess and no roll left out."""
        chances, live = rules.results(self.faces, fights), np.flatnonzero(~rules.are_over(fights))
        if len(live):
            distinct, place = fights.some(live).distinct()
            ways = rules.ways_to_roll(self.faces, distinct)
            self._spend(ways.sum() * 2)
            rolled, counts = rules.roll(self.faces, distinct, int(ways.max()))
            after, parent = rules.moves(self.faces, rolled)
            self._spend(after.number)
            best = rules.best_per_position(1 - self.solve(after), parent)
            chances[live] = rules.mean_per_position(best, counts)[place]
        return chances
