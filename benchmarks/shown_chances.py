"""Measures the error and the time of the chances that the board and reviews show.

The true chances come from a file of solved positions, and from positions between unequal buttons
that are solved here by searching every roll.
"""

import argparse
import gzip
import json
import resource
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from analysis.review.luck_and_mistakes import MISTAKE_THRESHOLD
from buttonmen import Action, Attack, Position, RandomChance, apply, start
from buttonmen.balance import legal_buttons
from buttonmen.computer import PLAYERS, appraise
from buttonmen.computer.move_evaluation import (
    FULL_EFFORT,
    MoveEvaluator,
    batch_rules_are_exact,
    moves_to_weigh,
)
from buttonmen.computer.move_outcomes import move_outcomes
from buttonmen.computer.neural_network import trained_layers
from buttonmen.computer.search import OutOfBudget, Search
from buttonmen.computer.sorted_dice import dice_used
from buttonmen.lookahead_skills import ESTIMATE_ERROR
from tests.conformance.best_move import position_of

MAX_SECONDS = 3
CLOSE_IN_FILE, CLOSE_IN_UNEQUAL = 99, 98  # per cent, as the pages say
UNEQUAL_DICE = 7  # on the table: one more than `appraise` tries to solve
SOLVING_BUDGET = 5_000_000

Solved = tuple[Position, list[tuple[Action, float]]]


def from_file(path: Path) -> Iterator[Solved]:
    with gzip.open(path) as lines:
        for case in map(json.loads, lines):
            moves = [
                (Attack(tuple(each["attackers"]), (each["target"],)), each["win"])
                for each in case["attacks"]
            ]
            yield position_of(case), list(moves)


def from_play(luck: Random) -> Iterator[Solved]:
    """Yield positions from rounds between random buttons whose skills the search follows."""
    buttons = legal_buttons()
    while True:
        chance = RandomChance(luck.getrandbits(32))
        position, _ = start(luck.sample(buttons, 2), chance)
        while position.round == 1 and not 0 < dice_in(position) <= UNEQUAL_DICE:
            seat = position.to_act[0]
            position, _ = apply(position, seat, PLAYERS["quick"](position, seat, luck), chance)
        if dice_in(position) == UNEQUAL_DICE and batch_rules_are_exact(position):
            with suppress(OutOfBudget):
                yield solve(position)


def dice_in(position: Position) -> int:
    return sum(len(seat.dice) for seat in position.seats)


def solve(position: Position) -> Solved:
    seat = position.to_act[0]
    moves = moves_to_weigh(position, seat, FULL_EFFORT)
    evaluator = MoveEvaluator(position, [move_outcomes(position, seat, m, 1) for m in moves])
    search = Search(evaluator.tables, trained_layers(), SOLVING_BUDGET)
    chances = evaluator.evaluate(np.arange(len(moves)), search.solve)
    return position, list(zip(moves, chances.tolist(), strict=True))


def measure(name: str, cases: Iterable[Solved], claimed: int) -> bool:
    """Print the errors and times, and return True if `claimed` estimates in 100 are close."""
    errors, is_estimate, times, misordered = [], [], [], []
    for position, truths in cases:
        seat, began = position.to_act[0], process_time()
        found = appraise(position, seat)
        times.append(process_time() - began)
        truth = {repr(dice_used(position, seat, move)): chance for move, chance in truths}
        pairs = [(e.chance, truth[repr(dice_used(position, seat, e.action))]) for e in found]
        errors += [100 * abs(shown - true) for shown, true in pairs]
        is_estimate += [not each.exact for each in found]
        misordered += [
            better[1] < worse[1]
            for better, worse in combinations(pairs, 2)
            if better[0] - worse[0] >= MISTAKE_THRESHOLD and not found[0].exact
        ]
    print(f"{name}: {len(times)} positions, mean {np.mean(times):.2f} s, most {max(times):.2f} s")
    estimates = np.array(errors)[is_estimate]
    for label, some in [("moves", np.array(errors)), ("estimates", estimates)]:
        print(
            f"  {len(some)} {label}: out by {some.mean():.2f} points on average, "
            f"99% within {np.percentile(some, 99):.2f}, all within {some.max():.2f}, "
            f"{np.mean(some <= 100 * ESTIMATE_ERROR):.2%} within {100 * ESTIMATE_ERROR:g}"
        )
    print(f"  {sum(misordered)} of {len(misordered)} pairs a mistake apart are in the wrong order")
    close = round(100 * float(np.mean(estimates <= 100 * ESTIMATE_ERROR)))
    return close >= claimed and max(times) <= MAX_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solved", type=Path, help="a .jsonl.gz file of solved positions")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth of them")
    parser.add_argument("--unequal", type=int, default=80, help="positions to solve here")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    within = measure(
        "The file", islice(from_file(options.solved), 0, None, options.every), CLOSE_IN_FILE
    )
    print(
        f"  The process peaked at {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB"
    )
    if options.unequal:
        cases = islice(from_play(Random(options.seed)), options.unequal)
        within &= measure("Unequal buttons", cases, CLOSE_IN_UNEQUAL)
    return not within


if __name__ == "__main__":
    sys.exit(main())
