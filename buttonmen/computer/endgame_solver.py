"""Solving the last few dice of a duel by the real rules, which know every skill.

A failed Trip can bring a position round again, so this first maps all that can follow, and then
goes over the map until the chances settle.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from buttonmen import order
from buttonmen.actions import Action
from buttonmen.chance import Chance, DrawReason, all_outcomes
from buttonmen.computer.die_tables import UNROLLED
from buttonmen.computer.move_outcomes import depends_on_roll, with_rerolls_undone
from buttonmen.computer.search import OutOfBudget
from buttonmen.dice import Die
from buttonmen.die_properties import captured_score
from buttonmen.events import Event, RoundEnded
from buttonmen.phases.turns import Turn
from buttonmen.position import Position
from buttonmen.rolling import DieRoller

MAX_DEPTH = 100  # places that are being explored at once, which Python must hold on its stack
MAX_SWEEPS = 60
TOLERANCE = 1e-7

Transitions = list[tuple[float, int]]  # how likely each place on the map is to come next


class _Node(NamedTuple):
    mover: int  # seat 0 picks the highest of its choices, and seat 1 the lowest
    choices: list[Transitions]


class _IndexedChance:
    """Luck that takes the first option wherever `turned` says nothing, and notes what it met."""

    def __init__(self, turned: Sequence[int], rolls_matter: bool) -> None:
        self.turned, self.rolls_matter = turned, rolls_matter
        self.widths: list[int] = []

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        if why is DrawReason.REROLL and not self.rolls_matter:
            return options[0]
        at = len(self.widths)
        self.widths.append(len(options))
        return options[self.turned[at] if at < len(self.turned) else 0]


class EndgameSolver:
    """Raises `OutOfBudget` rather than play more than `budget` moves."""

    def __init__(self, budget: int) -> None:
        self.budget: float = budget
        self._chances = [0.0, 0.5, 1.0]  # seat 0's. The first three places are the results.
        self._numbers: dict[Hashable, int] = {}
        self._places: dict[int, _Node] = {}  # each after those that it leads to, loops aside

    def solve(self, position: Position, moves: Sequence[Action]) -> list[float]:
        """The mover's chance after each of the moves."""
        turn = Turn(position, position.to_act[0])
        choices = [self._follow(turn, move) for move in moves]
        if all(self._sweep() > TOLERANCE for _ in range(MAX_SWEEPS)):
            raise OutOfBudget
        chances = map(self._mean, choices)
        return [1 - chance if turn.seat else chance for chance in chances]

    def _sweep(self) -> float:
        """Gives the largest change."""
        before = list(self._chances)
        for number, (mover, choices) in self._places.items():
            self._chances[number] = (min if mover else max)(map(self._mean, choices))
        return max(abs(old - new) for old, new in zip(before, self._chances, strict=True))

    def _mean(self, chances: Transitions) -> float:
        return sum([odds * self._chances[place] for odds, place in chances])

    def _spend(self, moves: float) -> None:
        self.budget -= moves
        if self.budget < 0:
            raise OutOfBudget

    def _follow(self, turn: Turn, move: Action, rolls_matter: bool = False) -> Transitions:
        """Rolls that decide nothing yet are left for later, where many moves will share them."""
        found: Transitions = []
        turned: list[int] | None = []
        while turned is not None:
            self._spend(1)
            luck, log = _IndexedChance(turned, rolls_matter), list[Event]()
            after = turn.take(move, luck, log)
            if not rolls_matter and any(map(depends_on_roll, log)):
                return self._follow(turn, move, rolls_matter=True)
            if ends := [event for event in log if isinstance(event, RoundEnded)]:
                place = 2 * (0 in ends[0].winners) if ends[0].winners else 1
            else:
                place = self._place(after if rolls_matter else with_rerolls_undone(after, log))
            found.append((1 / prod(luck.widths), place))
            turned = _next_indices(turned, luck.widths)
        return found

    def _place(self, position: Position) -> int:
        key = _position_key(position)
        if key not in self._numbers:
            if len(self._numbers) - len(self._places) > MAX_DEPTH:
                raise OutOfBudget
            number = self._numbers[key] = len(self._chances)
            self._chances.append(0.5)
            self._places[number] = self._explore(position)
        return self._numbers[key]

    def _explore(self, position: Position) -> _Node:
        if any(die.value == UNROLLED for seat in position.seats for die in seat.dice):
            places = [self._place(each) for each in self._rolls(position)]
            return _Node(0, [[(1 / len(places), place) for place in places]])
        self._spend(1)
        turn = Turn(position, position.to_act[0])
        return _Node(turn.seat, [self._follow(turn, move) for move in turn.moves()])

    def _rolls(self, position: Position) -> Iterator[Position]:
        first, second = (seat.dice for seat in position.seats)
        faces = [_faces(die) if die.value == UNROLLED else (die,) for die in first + second]
        self._spend(prod(map(len, faces)) / 4)
        for dice in product(*faces):
            yield position.with_dice(0, dice[: len(first)]).with_dice(1, dice[len(first) :])


def _next_indices(turned: Sequence[int], widths: Sequence[int]) -> list[int] | None:
    """As an odometer counts. None once it has been all the way round."""
    digits = [*turned, *[0] * (len(widths) - len(turned))]
    while digits and digits[-1] == widths[len(digits) - 1] - 1:
        digits.pop()
    return [*digits[:-1], digits[-1] + 1] if digits else None


@lru_cache(maxsize=256)
def _faces(die: Die) -> tuple[Die, ...]:
    def roll(chance: Chance) -> Die:
        return DieRoller(order.REROLL, chance, ()).roll(die, DrawReason.REROLL)

    return tuple(all_outcomes(roll))


def _position_key(position: Position) -> Hashable:
    first, second = position.seats
    lead = captured_score(first.captured) - captured_score(second.captured)
    return first.dice, second.dice, lead, position.to_act, position.passes
