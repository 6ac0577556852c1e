"""The states of a round between two, and the moves and rolls that lead from one to another."""

from collections.abc import Iterable, Sequence
from itertools import chain, product
from math import inf, prod

import numpy as np

from buttonmen.actions import Action, Attack, Pass, Teleport
from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search import other_moves
from buttonmen.computer.skill_search import tally as costs
from buttonmen.computer.skill_search.face_table import FaceTable, NumberedRow
from buttonmen.computer.skill_search.move_listing import MoveLister
from buttonmen.computer.skill_search.row_changes import Change, RowChanges
from buttonmen.computer.skill_search.tally import Breadth, Tally
from buttonmen.computer.skill_search.turn_context import ContextTable, TurnContext, context_of
from buttonmen.computer.skill_search.unrolled import Face
from buttonmen.dice import CRAPS_DIE
from buttonmen.die_properties import captured_score
from buttonmen.position import Phase, Position
from buttonmen.skills.giant_sized import GIANT_SIZED
from buttonmen.skills.ornery import ORNERY
from buttonmen.skills.trip import TRIP
from buttonmen.skills.warrior import WARRIOR

# A context's number, each seat's faces, and seat 0's lead in captured dice, in half points.
State = tuple[int, NumberedRow, NumberedRow, int]
Successors = tuple[tuple[float, State], ...]  # with their probabilities

# A lattice: the first 2 ** n multiples of these, over 2 ** n, fill a cube evenly for every n.
_LATTICE = (1, 182667, 469891, 498753, 110447, 446247, 250185, 118627)
_SHIFTS = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19]) % 1


class RoundStates:
    """The states that one search meets. Without `is_scored`, the last die standing wins."""

    def __init__(self, is_scored: bool, breadth: Breadth) -> None:
        self.table, self.contexts, self.tally = FaceTable(is_scored), ContextTable(), Tally(breadth)
        self._lister = MoveLister(self.tally)
        self._changes = RowChanges(self.table, self.contexts, self.tally)

    @property
    def is_exact(self) -> bool:
        """True if no move or roll has been left out so far."""
        return self.tally.is_whole and self.table.is_exact

    def state(
        self, context: TurnContext, first: Sequence[Face], second: Sequence[Face], banked: int
    ) -> State:
        """Return the state with this context, these rows and this lead for seat 0."""
        rows = self.table.row(first), self.table.row(second)
        dice = [self.table.dice[face] for face in chain(*rows)]
        if any(GIANT_SIZED.on(die) or die.special == CRAPS_DIE for die in dice):
            self.contexts.may_pause = True
        return self.contexts.number(context), *rows, banked * self.table.is_scored

    def state_of(self, position: Position) -> State:
        """Return the state of a position with two seats, whose dice are rolled."""
        first, second = position.seats
        banked = captured_score(first.captured) - captured_score(second.captured)
        return self.state(context_of(position), first.dice, second.dice, banked)

    def position(self, state: State) -> Position:
        """Return the position of a state whose dice are rolled, but with no captured dice."""
        context, first, second, _ = state
        dice = self.table.dice
        return self.contexts[context].with_dice(
            tuple([dice[face] for face in first]), tuple([dice[face] for face in second])
        )

    def choices(self, state: State, until: float = inf) -> tuple[int, list[Successors]]:
        """Return who acts in a state whose dice are rolled, and what its distinct moves lead to.

        If the work reaches `until` before all are played, none is returned.
        """
        position = self.position(state)
        moves = self._lister.moves(position)
        found = self.successors(state, position, moves, until)
        return position.to_act[0], list(dict.fromkeys(found)) if len(found) == len(moves) else []

    def successors(
        self, state: State, position: Position, moves: Sequence[Action], until: float = inf
    ) -> list[Successors]:
        """Return what each move leads to, until the work reaches `until`. Attacks name a kind."""
        context, *rows, banked = state
        seat, dice = position.to_act[0], self.table.dice
        if position.phase is Phase.ATTACK and any(dice[face].dizzy for face in rows[seat]):
            rows[seat] = self.table.rested(rows[seat])
        own, theirs = rows[seat], rows[1 - seat]
        skills = [dice[face].skills for face in own]
        ornery = [
            at for at, its in enumerate(skills) if ORNERY.code in its and WARRIOR.code not in its
        ]
        found, cost = [], costs.STATE_COST + costs.STATE_COST_A_DIE * (len(own) + len(theirs))
        for move in moves:
            if self.tally.work >= until:
                break
            if isinstance(move, Attack) and not self._pauses(move, theirs):
                changes = self._changes.of_attack(context, own, theirs, move, ornery)
            elif isinstance(move, Teleport):
                changes = self._changes.of_teleport(context, own, theirs, move)
            elif isinstance(move, Pass):
                changes = [Change(1, self.contexts.after_turn(context, None), 0, (), ())]
            else:
                found.append(self._played_out(position, move, banked))
                continue
            states = []
            for odds, following, gain, in_first, in_second in changes:
                first, second = rows
                for at, faces in in_first:
                    first = first[:at] + faces + first[at + 1 :]
                for at, faces in in_second:
                    second = second[:at] + faces + second[at + 1 :]
                states.append((odds, (following, first, second, banked + gain)))
            self.tally.work += cost * len(states)
            found.append(tuple(states))
        return found

    def _pauses(self, attack: Attack, theirs: NumberedRow) -> bool:
        """Return True for a Trip that may stop for a question."""
        return (
            self.contexts.may_pause
            and attack.kind == TRIP.name
            and self.table.dice[theirs[attack.targets[0]]].special == CRAPS_DIE
        )

    def _played_out(self, position: Position, move: Action, banked: int) -> Successors:
        """Return what any move leads to, the slow way."""
        most = self.tally.breadth.tries
        found, tries, is_exact = other_moves.play(position, move, self.contexts.may_pause, most)
        self.tally.is_whole &= is_exact
        self.tally.work += 2 * costs.TRY_COST * tries + costs.STATE_COST * len(found)
        return tuple(
            (odds, self.state(context, first, second, banked + gain))
            for odds, context, first, second, gain in found
        )

    def rolls(self, state: State, count: int, shift: int) -> list[tuple[float, State]]:
        """Return each way that the state's dice can fall or, past `count` ways, an even sample.

        Each `shift` gives another sample. One of twice the count holds the smaller.
        """
        context, first, second, banked = state
        dice = [self.table.rolls(face) for face in first + second]
        rows: Iterable[NumberedRow]
        if prod([len(faces) for faces, _ in dice]) <= count:
            rows = product(*[faces.tolist() for faces, _ in dice])
            odds: list[float] = list(map(prod, product(*[its.tolist() for _, its in dice])))
        else:
            axes = np.cumsum([len(faces) > 1 for faces, _ in dice]) - 1
            drawn = (_drawn(*die, count, axis, shift) for die, axis in zip(dice, axes, strict=True))
            rows, odds = zip(*drawn, strict=True), [1 / count] * count
        self.tally.work += (costs.STATE_COST + costs.STATE_COST_A_DIE * len(dice)) * (len(odds) + 3)
        cut = len(first)
        return [
            (each, (context, row[:cut], row[cut:], banked))
            for each, row in zip(odds, rows, strict=True)
        ]


def _drawn(faces: Array, odds: Array, count: int, axis: int, shift: int) -> list[int]:
    """Return one die's results in an even sample. Each unrolled die has an axis of its own."""
    if len(faces) == 1:
        return [faces.item()] * count
    step, start = _LATTICE[axis % len(_LATTICE)], (shift + 1 + axis) * _SHIFTS[axis % len(_SHIFTS)]
    points = (np.arange(count) * step / count + start) % 1
    drawn: list[int] = faces[np.searchsorted(odds.cumsum()[:-1], points, side="right")].tolist()
    return drawn
