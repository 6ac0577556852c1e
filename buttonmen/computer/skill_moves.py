"""Weighing a seat's moves with `skill_search`, where the batch rules would leave something out."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from buttonmen.actions import Action, Attack
from buttonmen.attacks.validation import validate_attack
from buttonmen.computer.die_tables import Array
from buttonmen.computer.move_outcomes import SimplePosition, move_outcomes
from buttonmen.computer.skill_search.graph import Graph, Guess
from buttonmen.computer.skill_search.network import estimate, trained_weights
from buttonmen.computer.skill_search.round_states import (
    RoundStates,
    State,
    Successors,
)
from buttonmen.computer.skill_search.tally import TRY_COST, Breadth
from buttonmen.computer.skill_search.turn_context import about_to_move
from buttonmen.computer.skill_search.unrolled import with_unrolled
from buttonmen.computer.sorted_dice import without_idle_swings
from buttonmen.formats import format_of
from buttonmen.lookahead_skills import may_use_icon
from buttonmen.phases.turns import attack_finder_for
from buttonmen.position import Phase, Position

MAX_DICE_IN_A_ROW = 7  # with more, it looks ahead with only each row's six largest
FIRST_EXPANSIONS, GROWTH = 40, 1.4  # the first step of a search, and how much larger each next is
RIVALRY = 0.04  # a move that looks this much worse than the second best gets 1 / e of its attention
FIRST_LEAD, LAST_LEAD = 0.15, 0.02  # with which the best move is taken, as the budget runs down
DECIDED = 0.002  # a chance this near to 0 or 1 is worth little more search


class SkillEffort(NamedTuple):
    """Limits on one search."""

    work: int  # as `Tally.work` counts it
    breadth: Breadth


class MoveSearch:
    """A search of some moves of the seat that is to act.

    If just playing them takes half of the work, the later ones are left out of `moves`.
    """

    def __init__(
        self,
        position: Position,
        moves: Sequence[Action],
        effort: SkillEffort,
        tries: int,
        guess: Guess | None = None,
    ) -> None:
        """`tries` is how often to play a move whose rolls matter, if that takes all the seats."""
        self._effort, self._seat = effort, position.to_act[0]
        self._states = RoundStates(format_of(position.rules).terms.scored, effort.breadth)
        self._fits_state = _fits_a_state(position)
        self._is_second_seat = self._fits_state and self._seat == 1 and position.pause is not None
        played = self._in_full if self._fits_state else partial(self._simplified, tries=tries)
        settled, successors = [], []
        for sure, states in played(position, moves):
            settled.append(sure)
            successors.append(states)
            if self._states.tally.work > effort.work / 2:
                break
        self.moves, self._settled = moves[: len(settled)], np.array(settled)
        self._is_all_played = len(self.moves) == len(moves)
        guess = guess or partial(estimate, weights=trained_weights())
        self._graph = Graph(self._states, successors, guess)

    @property
    def chances(self) -> Array:
        """The seat's chance after each of `moves`."""
        chances: Array = self._settled + self._graph.chances
        return 1 - chances if self._is_second_seat else chances

    @property
    def is_exact(self) -> bool:
        is_whole = self._fits_state and self._is_all_played and self._states.is_exact
        return is_whole and self._graph.is_settled

    def search_all(self) -> None:
        """Search every move equally."""
        for expansions in self._steps():
            self._graph.grow(np.ones(len(self.moves)), expansions, self._effort.work)

    def solve(self) -> None:
        """Follow every move and roll in turn, for as long as that can give exact chances."""
        for _ in self._steps():
            if not self._states.is_exact:
                return
            self._graph.grow_everywhere(self._effort.work)

    def search_best(self, costs: Array) -> None:
        """Search the moves that may be the best, once `costs` are taken off their chances."""
        for expansions in self._steps():
            chances, spent = self.chances, self._states.tally.work / self._effort.work
            *_, second, best = np.sort([-1, *(chances - costs)])
            is_decided = min(chances.max(), 1 - chances.max()) < DECIDED * min(10 * spent, 1)
            if is_decided or best - second > FIRST_LEAD + (LAST_LEAD - FIRST_LEAD) * spent**0.5:
                return
            attention = np.exp(np.minimum(chances - costs - second, 0) / RIVALRY)
            self._graph.grow(attention, expansions, self._effort.work)

    def _steps(self) -> Iterator[float]:
        """Yield how many states to expand next, until the work is done."""
        expansions = float(FIRST_EXPANSIONS)
        while self._states.tally.work < self._effort.work and not self._graph.is_complete:
            yield expansions
            expansions *= GROWTH

    def _in_full(
        self, position: Position, moves: Sequence[Action]
    ) -> Iterator[tuple[float, Successors]]:
        """Yield what each move leads to. The mover becomes seat 0, unless a pause names seats."""
        if self._seat and not self._is_second_seat:
            position = replace(position, seats=position.seats[::-1], to_act=(0,))
        if not position.pause:
            for number, row in enumerate(without_idle_swings(*(s.dice for s in position.seats))):
                position = position.with_dice(number, row)
        state = self._states.state_of(position)
        bare = self._states.position(state)
        for move in moves:
            if isinstance(move, Attack) and move.kind is None:
                finder = attack_finder_for(bare, bare.to_act[0])
                move = replace(
                    move, kind=validate_attack(finder, replace(move, defender=None)).name
                )
            yield 0, self._states.successors(state, bare, [move])[0]

    def _simplified(
        self, position: Position, moves: Sequence[Action], tries: int
    ) -> Iterator[tuple[float, Successors]]:
        """Yield what each move is sure to be worth, and the simplified fights that it leads to."""
        for move in moves:
            outcomes = move_outcomes(position, self._seat, move, tries)
            self._states.tally.work += len(outcomes) * TRY_COST * len(position.seats)
            fights = (
                (weight / len(outcomes), self._state_of(fight))
                for _, fight, weight in outcomes
                if fight
            )
            yield sum(each.settled for each in outcomes) / len(outcomes), tuple(fights)

    def _state_of(self, fight: SimplePosition) -> State:
        """Return the fight's state, in which the side that is thinking is seat 0."""
        side = 1 if fight.is_ours else -1
        own, theirs = map(with_unrolled, (fight.mover, fight.other)[::side])
        seats = fight.seats if fight.is_ours else fight.seats[::-1]
        context = about_to_move(seats, int(not fight.is_ours), Phase.ATTACK, fight.passes)
        return self._states.state(context, own, theirs, side * (fight.banked or 0))


def _fits_a_state(position: Position) -> bool:
    """Return True if a state can hold all that matters in the position."""
    is_small = all(len(seat.dice) <= MAX_DICE_IN_A_ROW for seat in position.seats)
    is_guarded = any(seat.guarded for seat in position.seats)
    is_duel = position.rules.format == "duel"
    return is_duel and is_small and not is_guarded and not may_use_icon(position)
