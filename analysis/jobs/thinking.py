"""A slice of any job. This runs in the child process, which has NumPy but not Django."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from analysis.board import thinking as board
from analysis.lab import thinking as lab
from analysis.review import thinking as review

SLICE = 0.7  # seconds, after which no new step begins

# After every short step, each gives its findings so far and the share of the work that is done.
STEPS: dict[str, Callable[..., Iterator[tuple[object, float]]]] = {
    "review": review.steps,
    "board": board.steps,
    "lab": lab.steps,
}


def advance(kind: str, *arguments: Any) -> tuple[object, float]:
    stop_at = time.monotonic() + SLICE
    for reached in STEPS[kind](*arguments):  # noqa: B007
        if time.monotonic() >= stop_at:
            break
    return reached
