"""Picking a seat's move once the dice are rolled, by searching only those that look best.

The chances that pages show come from `move_appraisal`, which searches every move.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from buttonmen.actions import Action
from buttonmen.computer.batch_rules import PositionBatch, mean_per_position
from buttonmen.computer.candidate_moves import candidate_moves
from buttonmen.computer.die_tables import MAX_ROLLS, MAX_VALUE, SLOTS, Array, DieTables, tables_for
from buttonmen.computer.move_outcomes import MoveOutcome, SimplePosition, move_outcomes
from buttonmen.computer.neural_network import trained_layers
from buttonmen.computer.search import OutOfBudget, Search
from buttonmen.computer.skill_moves import MoveSearch, SkillEffort
from buttonmen.computer.skill_search.tally import Breadth
from buttonmen.computer.team_play import has_teams
from buttonmen.formats import format_of
from buttonmen.lookahead_skills import may_use_icon, needs_skill_search, spends_early
from buttonmen.position import Position
from buttonmen.skills.trip import TRIP

MAX_DICE_TO_SOLVE = 6  # on the table; with more, trying to solve it would only waste the budget
# After looking 0, 1, 2... moves ahead: how many moves are looked into further, and how far
# behind the best they may be.
PRUNING_BY_DEPTH = ((16, 0.25), (4, 0.03), (3, 0.015), (2, 0.01))
SAVING_VALUE = 0.1  # the gain in a round's chance that is worth a once-a-game use


class Effort(NamedTuple):
    """Limits on the work done for one decision."""

    positions: int  # the search's budget; with none, there is no look-ahead
    moves: int  # the most candidate moves to consider
    plays: int  # the most moves to play out by the full rules, with about ten dice
    skills: SkillEffort | None = None  # with none, the batch rules serve for every skill


QUICK_EFFORT = Effort(positions=0, moves=24, plays=60)
FULL_EFFORT = Effort(
    positions=130_000,
    moves=60,
    plays=260,
    skills=SkillEffort(work=130_000, breadth=Breadth(moves=40, options=5, tries=24)),
)


class Estimate(NamedTuple):
    """A chance of winning the round, and whether it is exact."""

    chance: float  # of winning the round, a draw counting half
    exact: bool


class Appraisal(NamedTuple):
    """A move, with the mover's chance of winning the round after it."""

    action: Action
    chance: float
    exact: bool


class MoveEvaluator:
    """Holds the outcomes of several moves as one batch, and averages each move's chances."""

    def __init__(self, position: Position, by_move: Sequence[Sequence[MoveOutcome]]) -> None:
        every = [each for some in by_move for each in some]
        simple_positions = [each.remaining for each in every if each.remaining]
        # With the dice that the round began with, one set of tables mostly serves all its moves.
        rows = [position.seats[seat].lineup[:SLOTS] for seat in sorted(position.ring)]
        rows += [each.mover + each.other for each in simple_positions]
        self.tables = tables_for(chain(*rows), format_of(position.rules).terms.scored)
        self.counts = np.array([len(some) for some in by_move])
        self.settled = np.array([each.settled for each in every])
        self.sketched = np.flatnonzero([each.remaining is not None for each in every])
        self.move = np.repeat(np.arange(len(by_move)), self.counts)[self.sketched]
        self.weights = np.array([each.weight for each in every if each.remaining])
        self.is_ours = np.array([each.is_ours for each in simple_positions], bool)
        self.batch = as_batch(self.tables, simple_positions)

    def evaluate(self, moves: Array, look: Callable[[PositionBatch], Array]) -> Array:
        """Return the worth of the moves at these indices, using `look` to evaluate positions."""
        is_wanted = np.zeros(len(self.counts), bool)
        is_wanted[moves] = True
        wanted = np.flatnonzero(is_wanted[self.move])
        chances, worth = look(self.batch.select(wanted)), self.settled.copy()
        ours = np.where(self.is_ours[wanted], chances, 1 - chances)
        worth[self.sketched[wanted]] += self.weights[wanted] * ours
        found: Array = mean_per_position(worth, self.counts)[moves]
        return found


def as_batch(tables: DieTables, simple_positions: Sequence[SimplePosition]) -> PositionBatch:
    """Convert simplified positions to a `PositionBatch`."""
    own = np.array([tables.row(each.mover) for each in simple_positions], int).reshape(-1, SLOTS).T
    theirs = (
        np.array([tables.row(each.other) for each in simple_positions], int).reshape(-1, SLOTS).T
    )
    # With this much banked, the score is level once all dice are gone, so any die kept wins.
    level = tables["prize"][own].sum(0) - tables["prize"][theirs].sum(0)
    banked = [
        even if s.banked is None else s.banked
        for s, even in zip(simple_positions, level, strict=True)
    ]
    passes = [each.passes for each in simple_positions]
    return PositionBatch(own, theirs, np.array(banked, np.float32), np.array(passes, int))


def best_move(position: Position, seat: int, effort: Effort) -> Action:
    """Return the move with the highest chance. A forced move is not evaluated."""
    moves = moves_to_weigh(position, seat, effort)
    if len(moves) == 1:
        return moves[0]
    if has_teams(position):  # each outcome takes longer, and the fight in the ring decides less
        skills = effort.skills and effort.skills._replace(work=effort.skills.work // 3)
        effort = Effort(effort.positions // 3, effort.moves, effort.plays // 2, skills)
    costs = np.array([SAVING_VALUE * spends_early(position, move) for move in moves])
    if effort.skills and needs_skill_search(position):
        tries = tries_per_move(position, seat, effort, len(moves))
        search = MoveSearch(position, moves, effort.skills, tries)
        costs = costs[: len(search.moves)]
        search.search_best(costs)
        return moves[int((search.chances - costs).argmax())]
    return moves[int((_chances(position, seat, moves, effort)[0] - costs).argmax())]


def rank_moves(position: Position, seat: int, effort: Effort) -> list[Appraisal]:
    """Return the seat's moves by the batch rules, best first. Only the leaders are searched."""
    moves = moves_to_weigh(position, seat, effort)
    chances, exact = _chances(position, seat, moves, effort)
    return ranked(moves, chances.tolist(), exact)


def _cost_factor(position: Position, seat: int) -> float:
    """Return roughly how many times longer than usual the full rules take over a move."""
    dice = sum(len(position.seats[number].dice) for number in {seat, *position.ring})
    return max(dice / 12, 1) ** 2


def moves_to_weigh(position: Position, seat: int, effort: Effort) -> list[Action]:
    """Return the candidate moves to evaluate: fewer when there are many dice."""
    most = max(int(effort.moves / _cost_factor(position, seat)), 3)
    if effort.skills is None:
        return candidate_moves(position, seat, most)
    # A Trip can go many ways. If playing them uses up the budget, only other Trips are left out.
    moves = candidate_moves(position, seat, most, fill=True)
    return sorted(moves, key=lambda move: getattr(move, "kind", None) == TRIP.name)


def tries_per_move(position: Position, seat: int, effort: Effort, moves: int) -> int:
    """Return how often to play each of so many moves by the full rules, if its rolls matter."""
    return min(max(int(effort.plays / _cost_factor(position, seat) / moves), 3), 32)


def ranked(moves: Sequence[Action], chances: Sequence[float], exact: bool) -> list[Appraisal]:
    """Pair the moves with their chances, best first."""
    found = (Appraisal(move, chance, exact) for move, chance in zip(moves, chances, strict=True))
    return sorted(found, key=lambda each: -each.chance)


def _chances(
    position: Position, seat: int, moves: Sequence[Action], effort: Effort
) -> tuple[Array, bool]:
    """Return each move's chance by the batch rules, and whether the chances are exact."""
    tries = tries_per_move(position, seat, effort, len(moves))
    by_move = [move_outcomes(position, seat, move, tries) for move in moves]
    evaluator = MoveEvaluator(position, by_move)
    everything = np.arange(len(by_move))
    estimate = Search(evaluator.tables, trained_layers(), np.inf).estimate
    if not effort.positions:
        return evaluator.evaluate(everything, estimate), False
    search = Search(evaluator.tables, trained_layers(), effort.positions)
    if may_be_solved(position):
        with suppress(OutOfBudget):
            return evaluator.evaluate(everything, search.solve), batch_rules_are_exact(position)
        search.budget = effort.positions / 2  # what was spent went twice as fast as predicting does

    chances = evaluator.evaluate(everything, estimate)
    alive = everything
    with suppress(OutOfBudget):
        for depth, (most, margin) in enumerate(PRUNING_BY_DEPTH, start=1):
            leaders = alive[np.argsort(-chances[alive], kind="stable")[:most]]
            alive = leaders[chances[leaders] >= chances[leaders[0]] - margin]
            if len(alive) == 1 and depth > 1:
                break
            deeper = evaluator.evaluate(alive, partial(search.look_ahead, depth=depth))
            # Those left behind keep their distance from the best, which may have moved.
            chances += deeper.max() - chances[alive].max()
            chances[alive] = deeper
    return chances, False


def may_be_solved(position: Position) -> bool:
    """Return True if so few dice are left that the batch rules may reach the round's end."""
    return sum(len(position.seats[seat].dice) for seat in position.ring) <= MAX_DICE_TO_SOLVE


def batch_rules_are_exact(position: Position) -> bool:
    """Return True if the batch rules leave out nothing that can happen from here."""
    dice = [die for seat in position.seats for die in seat.dice]
    return (
        format_of(position.rules).terms.scored
        and not needs_skill_search(position)
        and all(0 < die.size <= MAX_VALUE and not die.wild for die in dice)
        and all(die.ways_to_fall <= MAX_ROLLS for die in dice)
        and not may_use_icon(position)
    )
