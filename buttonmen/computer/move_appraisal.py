"""The chance after each move once the dice are rolled, as every page shows it.

Each move is searched as deeply as any other. Its chance depends only on the dice and the score, and
not on how the position arose or which move was played.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import numpy as np
from msgspec.structs import replace

from buttonmen.actions import Action
from buttonmen.computer.deep_search import DeepSearch
from buttonmen.computer.move_evaluation import (
    FULL_EFFORT,
    Appraisal,
    MoveEvaluator,
    batch_rules_are_exact,
    may_be_solved,
    moves_to_weigh,
    tries_per_move,
)
from buttonmen.computer.move_outcomes import MoveOutcome, move_outcomes
from buttonmen.computer.neural_network import trained_layers
from buttonmen.computer.search import OutOfBudget, Search
from buttonmen.computer.skill_moves import MoveSearch, SkillEffort
from buttonmen.computer.skill_search.tally import Breadth
from buttonmen.computer.sorted_dice import SortedDuel, dice_used, sorted_row
from buttonmen.lookahead_skills import needs_skill_search
from buttonmen.position import Position

EFFORT = FULL_EFFORT._replace(positions=600_000, plays=1000)  # `positions` is for solving
SEARCHED_POSITIONS = 400_000  # shared equally by the moves of a position that is not solved
DIGITS = 6  # of a chance, so that equally good moves compare equal
SKILL_EFFORT = SkillEffort(work=600_000, breadth=Breadth(moves=60, options=6, tries=48))
SKILL_ENDING_EFFORT = SkillEffort(work=900_000, breadth=Breadth(moves=100, options=30, tries=160))


def appraise_moves(position: Position, seat: int, also: Action | None = None) -> list[Appraisal]:
    """Return the seat's moves with their chances, best first. `also` is among them."""
    duel = SortedDuel(_with_full_decks(position), seat)
    appraiser = _Appraiser(duel.position, seat)
    found = appraiser.appraise(appraiser.moves)
    listed = [each._replace(action=duel.to_original(each.action)) for each in found]
    if also:
        move = duel.to_sorted(also)
        at = appraiser.place_of(move)
        if at is None or at >= len(listed):
            listed.append(appraiser.appraise([move])[0]._replace(action=also))
        else:
            listed[at] = listed[at]._replace(action=also)
    return sorted(listed, key=lambda each: -each.chance)


def _with_full_decks(position: Position) -> Position:
    """Return the position with no Wildcard drawn, as the search assumes past the first move."""
    return replace(position, seats=tuple(replace(seat, drawn=()) for seat in position.seats))


class _Appraiser:
    """Searches moves of one position, with an effort that depends only on that position."""

    def __init__(self, position: Position, seat: int) -> None:
        self.position, self.seat = position, seat
        self.moves = moves_to_weigh(position, seat, EFFORT)
        self._tries = tries_per_move(position, seat, EFFORT, len(self.moves))
        # Lineups would add dice to the tables, whose numbering decides which rolls are sampled.
        self._bare = replace(position, seats=tuple(replace(s, lineup=()) for s in position.seats))

    def appraise(self, moves: Sequence[Action]) -> list[Appraisal]:
        """Return the moves in the same order with their chances, exact ones if possible.

        If they are very costly to play, the later ones are left out.
        """
        chances, exact = self._chances(moves)
        return [
            Appraisal(move, round(c, DIGITS), exact)
            for move, c in zip(moves, chances, strict=False)
        ]

    def place_of(self, move: Action) -> int | None:
        """Return the index in `moves` of this move, or of the same one with equal dice."""
        if move in self.moves:
            return self.moves.index(move)
        used = partial(dice_used, self.position, self.seat)
        for at, other in enumerate(self.moves):
            if used(other) == used(move) and (
                getattr(other, "kind", None) == getattr(move, "kind", None)
                or self._outcomes(other) == self._outcomes(move)
            ):
                return at
        return None

    def _chances(self, moves: Sequence[Action]) -> tuple[list[float], bool]:
        """Return each move's chance, and whether the chances are exact."""
        position = self.position
        if needs_skill_search(position):
            return self._chances_with_skills(moves)
        by_move = [self._outcomes(move) for move in moves]
        if may_be_solved(position):
            evaluator = MoveEvaluator(self._bare, by_move)
            solve = Search(evaluator.tables, trained_layers(), EFFORT.positions).solve
            with suppress(OutOfBudget):
                solved = evaluator.evaluate(np.arange(len(moves)), solve)
                return solved.tolist(), batch_rules_are_exact(position)
        if any(die.skills for seat in position.seats for die in seat.dice):
            return self._chances_with_skills(moves)  # it is slower, but judges any skill better
        return [self._search(outcomes) for outcomes in by_move], False

    def _chances_with_skills(self, moves: Sequence[Action]) -> tuple[list[float], bool]:
        effort = SKILL_ENDING_EFFORT if may_be_solved(self.position) else SKILL_EFFORT
        search = MoveSearch(self.position, moves, effort, self._tries)
        search.search_all()
        return search.chances.tolist(), search.is_exact

    def _outcomes(self, move: Action) -> list[MoveOutcome]:
        """Return the move's outcomes, with their rows sorted."""
        return [*map(_sorted, move_outcomes(self.position, self.seat, move, self._tries))]

    def _search(self, outcomes: Sequence[MoveOutcome]) -> float:
        """Return the estimated chance after the move that has these outcomes."""
        evaluator = MoveEvaluator(self._bare, [outcomes])
        search = DeepSearch(evaluator.tables, SEARCHED_POSITIONS / len(self.moves))
        return float(evaluator.evaluate(np.arange(1), search.chances)[0])


def _sorted(outcome: MoveOutcome) -> MoveOutcome:
    if (rest := outcome.remaining) is None:
        return outcome
    rest = rest._replace(mover=sorted_row(rest.mover), other=sorted_row(rest.other))
    return outcome._replace(remaining=rest)
