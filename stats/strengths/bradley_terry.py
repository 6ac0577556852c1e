"""A Bradley-Terry model of duels, in which a side's strength is its button's plus its player's.

The log-odds of winning are the difference between the two sides. A normal prior draws every
strength towards 0, so that a few lucky games say little, and the best fit is unique.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]

# The priors' standard deviations, in log-odds. At 0.5, a side wins 62% against an average one.
BUTTON_PRIOR_SIGMA = 0.5
PLAYER_PRIOR_SIGMA = 0.5

_TOLERANCE = 1e-6
_MAX_NEWTON_STEPS = 50
_MAX_SOLVER_STEPS = 200


class FittedStrength(NamedTuple):
    strength: float
    games: int


def fit(duels: Iterable[Iterable[float]]) -> dict[int, FittedStrength]:
    """Return each button's fitted strength, by its id.

    Each duel is a button, the opposing button, their two players, and a score of 1, ½ or 0.
    """
    table = np.fromiter(chain.from_iterable(duels), np.float64).reshape(-1, 5)
    if not len(table):
        return {}
    buttons, by_button, games = np.unique(
        table[:, :2].T.ravel(), return_inverse=True, return_counts=True
    )
    players, by_player = np.unique(table[:, 2:4].T.ravel(), return_inverse=True)
    sides = _DesignMatrix(np.concatenate([by_button, by_player + len(buttons)]).reshape(4, -1))
    prior = np.repeat(
        [BUTTON_PRIOR_SIGMA**-2, PLAYER_PRIOR_SIGMA**-2], [len(buttons), len(players)]
    )

    strengths = np.zeros(len(prior))
    for _ in range(_MAX_NEWTON_STEPS):
        step = _newton_step(sides, table[:, 4], prior, strengths)
        longest = np.abs(step).max()
        strengths += step / max(1, longest)  # a long step may overshoot
        if longest < _TOLERANCE:
            break
    return {
        int(pk): FittedStrength(float(strengths[n]), int(games[n])) for n, pk in enumerate(buttons)
    }


def fit_packed(numbers: Iterable[float]) -> dict[int, dict[str, float]]:
    """Call `fit` with the duels as one flat sequence, and return plain values.

    This is the child process's entry point: its parent must not have to import NumPy.
    """
    return {pk: fitted._asdict() for pk, fitted in fit([numbers]).items()}


class _DesignMatrix:
    """The sparse design matrix, stored as the four non-zero columns of each duel's row."""

    def __init__(self, columns: NDArray[np.intp]) -> None:
        self.own, self.opposing = columns[0::2], columns[1::2]
        self.width = int(columns.max()) + 1

    def lead(self, strengths: Vector) -> Vector:
        """Return, for each duel, how much stronger the first side is."""
        lead: Vector = (strengths[self.own] - strengths[self.opposing]).sum(axis=0)
        return lead

    def credit(self, amounts: Vector, opposing: int = -1) -> Vector:
        """Sum each duel's amount into its first side, and `opposing` times it into the other."""
        total = np.zeros(self.width)
        for own, other in zip(self.own, self.opposing, strict=True):
            total += np.bincount(own, amounts, self.width)
            total += opposing * np.bincount(other, amounts, self.width)
        return total


def _newton_step(sides: _DesignMatrix, scores: Vector, prior: Vector, strengths: Vector) -> Vector:
    """Return the change to the strengths that one step of Newton's method makes."""
    expected = 1 / (1 + np.exp(-sides.lead(strengths)))
    variance = expected * (1 - expected)
    return _solve(
        lambda vector: sides.credit(variance * sides.lead(vector)) + prior * vector,
        target=sides.credit(scores - expected) - prior * strengths,
        diagonal=sides.credit(variance, opposing=1) + prior,
    )


def _solve(times: Callable[[Vector], Vector], target: Vector, diagonal: Vector) -> Vector:
    """Solve a linear system by conjugate gradients, given a function that multiplies by its matrix.

    The matrix is never built: with a row for each player, it would be huge.
    """
    solution, residual = np.zeros_like(target), target.copy()
    direction = residual / diagonal
    error = first_error = residual @ direction
    for _ in range(_MAX_SOLVER_STEPS):
        if error <= first_error * _TOLERANCE:
            break
        image = times(direction)
        length = error / (direction @ image)
        solution += length * direction
        residual -= length * image
        error, last_error = residual @ (residual / diagonal), error
        direction = residual / diagonal + error / last_error * direction
    return solution
