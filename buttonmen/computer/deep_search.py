"""A search whose cost can be chosen in advance, for chances that are shown to people.

It looks one move ahead over the rolls. It then follows a sample of lines of best play, and at each
step adds what looking one move further changes. Those changes are small beside the chances, so a
few dozen lines measure them well.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from buttonmen.computer import batch_rules as rules
from buttonmen.computer.batch_rules import PositionBatch
from buttonmen.computer.die_tables import Array, DieTables
from buttonmen.computer.neural_network import trained_layers
from buttonmen.computer.search import PREDICTION_COST, OutOfBudget, Search

MIN_FIRST_ROLLS, MAX_FIRST_ROLLS = 24, 400  # that are tried after the move itself
MIN_OUTCOME_ROLLS = 6  # the same, for each outcome of a move that has several
LATER_ROLLS = 36  # the most that are tried after a move in a line
PROBE_ROLLS = 4  # from which the number of moves is guessed
MIN_LINES, MAX_LINES = 4, 96  # fewer would add more error than they remove
MAX_OVERRUN = 2  # times the positions that were aimed at
MAX_RIVAL_MOVES = 3  # that are compared, to choose a line's next move
RIVAL_MARGIN = 0.05  # a move that looks this much worse than the best is not among them
# How much of each step's change counts. The sides alternate. The network's error changes sign with
# the side to move, so the last step counts half, which averages the last two depths.
STEP_WEIGHTS = (1, -1, 0.5)


class DeepSearch:
    """Estimates the chances that the side to move wins, for the outcomes of one move.

    It aims to ask the network about `positions` positions, and stops short if that goes far over.
    """

    def __init__(self, tables: DieTables, positions: float) -> None:
        self.tables, self.positions = tables, positions
        self._search = Search(tables, trained_layers(), np.inf)

    def chances(self, batch: PositionBatch) -> Array:
        """Return each position's chance. The positions share the effort equally."""
        live = batch.select(np.flatnonzero(~rules.are_over(batch)))
        if not live.number:
            return rules.results(self.tables, batch)
        moves, rolls = self._branching(live)
        first_rolls = np.clip(self.positions / moves, MIN_FIRST_ROLLS, MAX_FIRST_ROLLS)
        chances = self._look_ahead(batch, max(int(first_rolls / live.number), MIN_OUTCOME_ROLLS))
        lines = min(self.positions / (len(STEP_WEIGHTS) * moves * rolls), MAX_LINES)
        if lines >= MIN_LINES:
            self._search.budget = self.positions * PREDICTION_COST * MAX_OVERRUN
            with suppress(OutOfBudget):
                for change in self._changes(batch, lines / live.number):
                    chances += change
        return chances

    def _branching(self, batch: PositionBatch) -> tuple[float, float]:
        """Return roughly how many moves a side has here, and how many rolls follow a move."""
        rolled, _ = rules.roll(self.tables, batch, max(PROBE_ROLLS // batch.number, 1))
        sides = (rolled, rolled.turned(np.array(True)))
        moves = sum(rules.moves(self.tables, side)[0].number for side in sides) / 2 / rolled.number
        faces = np.vstack(batch[:2])
        size = self.tables["size"][faces[faces > 0]].mean()
        return moves, float(np.clip(2 * size, 1, LATER_ROLLS))

    def _changes(self, batch: PositionBatch, lines: float) -> Iterator[Array]:
        """Yield what each step of so many lines from each position adds to its chance."""
        number = batch.number
        # For each line: the position that it began from, and its share of that position's rolls.
        origin, share = np.arange(number), np.ones(number)
        for weight in STEP_WEIGHTS:
            live = np.flatnonzero(~rules.are_over(batch))
            if not len(live):
                return
            wanted = np.maximum(np.rint(share[live] * lines), 1)
            rolled, counts = rules.roll(self.tables, batch.select(live), wanted, varied=True)
            origin, share = np.repeat(origin[live], counts), np.repeat(share[live] / counts, counts)
            batch, change = self._step(rolled)
            yield weight * np.bincount(origin, share * change, number)

    def _step(self, rolled: PositionBatch) -> tuple[PositionBatch, Array]:
        """Return the position after each best move, and what looking ahead adds to its chance."""
        after, parent = rules.moves(self.tables, rolled)
        guesses = 1 - self._estimate(after)
        best_guess = rules.best_per_position(guesses, parent)
        order = np.lexsort((-guesses, parent))
        rank = np.arange(len(parent)) - np.searchsorted(parent, parent)
        is_close = guesses[order] >= best_guess[parent] - RIVAL_MARGIN
        rivals = order[is_close & (rank < MAX_RIVAL_MOVES)]
        searched = 1 - self._look_ahead(after.select(rivals), LATER_ROLLS)
        best = rules.best_places(searched, parent[rivals])
        return after.select(rivals[best]), searched[best] - best_guess

    def _look_ahead(self, batch: PositionBatch, rolls: int) -> Array:
        """Return the chances found by searching one move ahead."""
        return self._search.look_ahead(batch, 1, rolls, varied=True).astype(float)

    def _estimate(self, batch: PositionBatch) -> Array:
        """Return the network's estimates, working out equal positions once."""
        distinct, place = batch.distinct()
        estimates: Array = self._search.estimate(distinct)[place]
        return estimates
