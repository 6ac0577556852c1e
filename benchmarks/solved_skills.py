"""Scores the hard level and the chances that pages show, on solved endings with every skill.

`training.solved_positions` makes the file. A position counts for every skill that is on its table.
"""

import argparse
import sys
from collections import defaultdict
from itertools import islice
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

import numpy as np
from rich.progress import track

from benchmarks.computer import MAX_MS
from benchmarks.shown_chances import MAX_SECONDS
from buttonmen import Action, Position
from buttonmen.computer import PLAYERS, appraise
from buttonmen.lookahead_skills import ESTIMATE_ERROR
from training.solved_positions import features_in, read_solved

MAX_POINTS_LOST, CLOSE_POINTS, CLOSE_SHARE = 0.3, 5, 0.95


class Score(NamedTuple):
    """How the computer did on one position, in percentage points and seconds."""

    lost: float
    errors: list[float]
    is_exact: bool
    seconds_to_move: float
    seconds_to_appraise: float


def score(position: Position, solved: list[tuple[Action, float]]) -> Score:
    seat, truth = position.to_act[0], {repr(move): 100 * chance for move, chance in solved}
    began = process_time()
    played = PLAYERS["hard"](position, seat, Random(0))
    moved = process_time()
    shown = appraise(position, seat)
    errors = [abs(100 * each.chance - truth[repr(each.action)]) for each in shown]
    lost = max(truth.values()) - truth[repr(played)]
    return Score(lost, errors, shown[0].exact, moved - began, process_time() - moved)


def report(name: str, scores: list[Score]) -> bool:
    """Print one row, and return True if it meets the targets."""
    errors = np.concatenate([each.errors for each in scores])
    lost, close = fmean(each.lost for each in scores), np.mean(errors <= CLOSE_POINTS)
    print(f"{name:26}{len(scores):6}{lost:8.3f}{len(errors):7}{close:9.1%}{errors.max():8.1f}")
    return bool(lost < MAX_POINTS_LOST and close >= CLOSE_SHARE)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="use only every Nth position")
    parser.add_argument("--start", type=int, default=0, help="counting from this one")
    options = parser.parse_args()

    every, by_feature = [], defaultdict(list)
    for position, solved in track(list(islice(read_solved(), options.start, None, options.every))):
        every.append(score(position, solved))
        for feature in features_in(position):
            by_feature[feature].append(every[-1])

    print(f"{'':23}Positions    Lost  Moves Within {CLOSE_POINTS}   Worst")
    is_met = all([report(*each) for each in sorted(by_feature.items())])  # noqa: C419
    report("All", every)
    estimated = [each for each in every if not each.is_exact]
    report("Those with estimates", estimated)
    errors = np.concatenate([each.errors for each in estimated])
    print(
        f"Estimates are out by {errors.mean():.2f} on average, and "
        f"{np.mean(errors <= 100 * ESTIMATE_ERROR):.1%} are within {100 * ESTIMATE_ERROR:g}."
    )
    _, _, _, moving, appraising = zip(*every, strict=True)
    print(f"A move: mean {1000 * fmean(moving):.0f} ms, slowest {1000 * max(moving):.0f} ms.")
    print(f"Every chance: mean {fmean(appraising):.2f} s, slowest {max(appraising):.2f} s.")
    return not is_met or 1000 * max(moving) > MAX_MS or max(appraising) > MAX_SECONDS


if __name__ == "__main__":
    sys.exit(main())
