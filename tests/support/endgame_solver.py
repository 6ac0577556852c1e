"""A slow and plain solver of the last few dice of a duel, to check the computer's against.

A failed Trip can repeat a position, so this first builds the graph of all that can follow, and then
iterates over it until the chances converge.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from buttonmen import order
from buttonmen.actions import Action
from buttonmen.computer.die_tables import MAX_ROLLS, UNROLLED
from buttonmen.computer.move_outcomes import depends_on_roll, with_rerolls_undone
from buttonmen.computer.search import OutOfBudget
from buttonmen.dice import Die
from buttonmen.die_properties import captured_score
from buttonmen.events import Event, RoundEnded
from buttonmen.phases.turns import Turn
from buttonmen.position import Position
from buttonmen.randomness import Chance, DrawReason, all_outcomes
from buttonmen.rolling import DieRoller

MAX_DEPTH = 100  # nodes that are being explored at once, which Python must hold on its stack
MAX_SWEEPS = 60
TOLERANCE = 1e-7

Transitions = list[tuple[float, int]]  # the probability of each node that can come next


class _Node(NamedTuple):
    mover: int  # seat 0 picks the highest of its choices, and seat 1 the lowest
    choices: list[Transitions]


class _IndexedChance:
    """A `Chance` that picks the options at given indices, then first options.

    It records how many options each pick had.
    """

    def __init__(self, indices: Sequence[int], rolls_matter: bool) -> None:
        self.indices, self.rolls_matter = indices, rolls_matter
        self.widths: list[int] = []

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        if why is DrawReason.REROLL and not self.rolls_matter:
            return options[0]
        at = len(self.widths)
        self.widths.append(len(options))
        return options[self.indices[at] if at < len(self.indices) else 0]


class EndgameSolver:
    """Solves an endgame. Raises `OutOfBudget` rather than play more than `budget` moves."""

    def __init__(self, budget: int) -> None:
        self.budget: float = budget
        self._chances = [0.0, 0.5, 1.0]  # seat 0's. The first three nodes are the results.
        self._numbers: dict[Hashable, int] = {}
        self._nodes: dict[int, _Node] = {}  # by number; successors come first, except in loops

    def solve(self, position: Position, moves: Sequence[Action]) -> list[float]:
        """Return the mover's chance of winning the round after each of the moves."""
        turn = Turn(position, position.to_act[0])
        choices = [self._follow(turn, move) for move in moves]
        if all(self._sweep() > TOLERANCE for _ in range(MAX_SWEEPS)):
            raise OutOfBudget
        chances = map(self._mean, choices)
        return [1 - chance if turn.seat else chance for chance in chances]

    def _sweep(self) -> float:
        """Update every node's chance once, and return the largest change."""
        before = list(self._chances)
        for number, (mover, choices) in self._nodes.items():
            self._chances[number] = (min if mover else max)(map(self._mean, choices))
        return max(abs(old - new) for old, new in zip(before, self._chances, strict=True))

    def _mean(self, chances: Transitions) -> float:
        """Return seat 0's expected chance of winning over these next nodes."""
        return sum([odds * self._chances[number] for odds, number in chances])

    def _spend(self, moves: float) -> None:
        """Charge this many moves to the budget, and raise `OutOfBudget` if it runs out."""
        self.budget -= moves
        if self.budget < 0:
            raise OutOfBudget

    def _follow(self, turn: Turn, move: Action, rolls_matter: bool = False) -> Transitions:
        """Return the nodes that a move can lead to, with their probabilities.

        Rolls that decide nothing yet are left to a later node, which many moves will share.
        """
        found: Transitions = []
        indices: list[int] | None = []
        while indices is not None:
            self._spend(1)
            chance, log = _IndexedChance(indices, rolls_matter), list[Event]()
            after = turn.take(move, chance, log)
            if not rolls_matter and any(map(depends_on_roll, log)):
                return self._follow(turn, move, rolls_matter=True)
            if ends := [event for event in log if isinstance(event, RoundEnded)]:
                number = 2 * (0 in ends[0].winners) if ends[0].winners else 1
            else:
                number = self._node_number(
                    after if rolls_matter else with_rerolls_undone(after, log)
                )
            found.append((1 / prod(chance.widths), number))
            indices = _next_indices(indices, chance.widths)
        return found

    def _node_number(self, position: Position) -> int:
        """Return the number of the position's node, exploring it if it is new."""
        key = _position_key(position)
        if key not in self._numbers:
            if len(self._numbers) - len(self._nodes) > MAX_DEPTH:
                raise OutOfBudget
            number = self._numbers[key] = len(self._chances)
            self._chances.append(0.5)
            self._nodes[number] = self._explore(position)
        return self._numbers[key]

    def _explore(self, position: Position) -> _Node:
        """Build the position's node: each way that its unrolled dice fall, or else each move."""
        if any(die.value == UNROLLED for seat in position.seats for die in seat.dice):
            numbers = [self._node_number(each) for each in self._rolls(position)]
            return _Node(0, [[(1 / len(numbers), number) for number in numbers]])
        self._spend(1)
        turn = Turn(position, position.to_act[0])
        return _Node(turn.seat, [self._follow(turn, move) for move in turn.moves()])

    def _rolls(self, position: Position) -> Iterator[Position]:
        """Yield the position with each roll of its unrolled dice, charging the budget."""
        first, second = (seat.dice for seat in position.seats)
        if any(die.value == UNROLLED and die.ways_to_fall > MAX_ROLLS for die in first + second):
            raise OutOfBudget
        faces = [_roll_outcomes(die) if die.value == UNROLLED else (die,) for die in first + second]
        self._spend(prod(map(len, faces)) / 4)
        for dice in product(*faces):
            yield position.with_dice(0, dice[: len(first)]).with_dice(1, dice[len(first) :])


def _next_indices(indices: Sequence[int], widths: Sequence[int]) -> list[int] | None:
    """Return the next combination of indices, as an odometer counts, or None after the last."""
    digits = [*indices, *[0] * (len(widths) - len(indices))]
    while digits and digits[-1] == widths[len(digits) - 1] - 1:
        digits.pop()
    return [*digits[:-1], digits[-1] + 1] if digits else None


@lru_cache(maxsize=256)
def _roll_outcomes(die: Die) -> tuple[Die, ...]:
    def roll(chance: Chance) -> Die:
        return DieRoller(order.REROLL, chance, ()).roll(die, DrawReason.REROLL)

    return tuple(all_outcomes(roll))


def _position_key(position: Position) -> Hashable:
    """Return a key that is equal for positions whose round will play out alike."""
    first, second = position.seats
    lead = captured_score(first.captured) - captured_score(second.captured)
    return (
        first.dice,
        second.dice,
        lead,
        position.to_act,
        position.passes,
        first.barred,
        second.barred,
        first.special_used,
        second.special_used,
    )
