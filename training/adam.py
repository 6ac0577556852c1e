"""The Adam optimiser, which moves arrays in place against their gradients."""

from collections.abc import Sequence

import numpy as np

from buttonmen.computer.die_tables import Array


class Adam:
    def __init__(self, arrays: Sequence[Array]) -> None:
        self.arrays = arrays
        self.moments = [np.zeros((2, *array.shape), "f") for array in arrays]
        self.steps = 0

    def step(self, slopes: Sequence[Array], rate: float) -> None:
        """Move each array a step against its slope."""
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for array, slope, (mean, square) in zip(self.arrays, slopes, self.moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)
