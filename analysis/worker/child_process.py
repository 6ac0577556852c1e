"""Compute one slice of any job. This runs in the child process, which has NumPy but not Django."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from analysis.board import computation as board
from analysis.lab import simulation as lab
from analysis.review import computation as review
from analysis.strength import simulation as strength

SLICE_SECONDS = 0.7  # after this, no new step begins

# By kind of job. After every short step, each yields its results so far and the fraction done.
COMPUTATIONS: dict[str, Callable[..., Iterator[tuple[object, float]]]] = {
    "review": review.review_moves,
    "board": board.rank_moves,
    "lab": lab.simulate,
    "strength": strength.simulate,
    "check": strength.simulate,
}


def compute_slice(kind: str, *arguments: Any) -> tuple[object, float]:
    """Run a job for about `SLICE_SECONDS`, and return its results and the fraction done."""
    stop_at = time.monotonic() + SLICE_SECONDS
    for progress in COMPUTATIONS[kind](*arguments):  # noqa: B007
        if time.monotonic() >= stop_at:
            break
    return progress
