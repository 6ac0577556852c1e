"""Fitting the network of `buttonmen.computer.skill_search` to examples."""

import numpy as np

from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search.network import Weights, activations, row_sums
from buttonmen.computer.skill_search.network_inputs import Inputs

DIE_WIDTH, ROWS_WIDTH, HIDDEN_WIDTH = 64, 96, 48
WEIGHT_DECAY = 1e-7
MAX_EXAMPLES, DICE_AN_EXAMPLE = 400_000, 8  # that are remembered


def random_weights(example: Inputs, rng: np.random.Generator) -> Weights:
    """Return untrained weights for inputs of this shape."""
    summed = 2 * DIE_WIDTH + example.whole.shape[1]

    def layer(into: int, out: int, scale: float = 1) -> tuple[Array, Array]:
        return (scale * rng.standard_normal((into, out)) / into**0.5).astype("f"), np.zeros(
            out, "f"
        )

    return Weights(
        *layer(example.dice.shape[1], DIE_WIDTH, scale=2),
        *layer(summed, 2 * DIE_WIDTH, scale=0.2),
        layer(DIE_WIDTH, DIE_WIDTH)[0],
        *layer(summed, ROWS_WIDTH, scale=0.5),
        *layer(ROWS_WIDTH, HIDDEN_WIDTH),
        *layer(HIDDEN_WIDTH, 1, scale=0.3),
    )


def slopes(weights: Weights, inputs: Inputs, chances: Array) -> Weights:
    """Return the gradient of the mean cross-entropy between the network's answers and `chances`."""
    found = activations(inputs, weights)

    def for_each_die(of_sums: Array) -> Array:
        by_side = of_sums[:, : 2 * len(weights.again)].reshape(2 * len(chances), -1)
        return by_side.take(inputs.side, axis=0)

    output = ((found.chance - chances) / len(chances))[:, None]
    hidden = (output @ weights.output.T) * (found.hidden > 0)
    rows = (hidden @ weights.hidden.T) * (found.rows > 0)
    again = for_each_die(rows @ weights.rows.T) * (found.again > 0)
    table = row_sums(again, inputs)
    die = (again @ weights.again.T + for_each_die(table @ weights.table.T)) * (found.die > 0)
    every = Weights(
        *(inputs.dice.T @ die, die.sum(0)),
        *(found.table.T @ table, table.sum(0)),
        found.die.T @ again,
        *(found.sums.T @ rows, rows.sum(0)),
        *(found.rows.T @ hidden, hidden.sum(0)),
        *(found.hidden.T @ output, output.sum(0)),
    )
    return Weights(
        *(slope + WEIGHT_DECAY * each for slope, each in zip(every, weights, strict=True))
    )


class Memory:
    """The latest examples, from which random batches are drawn."""

    def __init__(self, example: Inputs) -> None:
        most_dice = MAX_EXAMPLES * DICE_AN_EXAMPLE
        self._dice = np.zeros((most_dice, example.dice.shape[1]), "f")
        self._is_other, self._place = np.zeros((2, most_dice), int)
        self._whole = np.zeros((MAX_EXAMPLES, example.whole.shape[1]), "f")
        self._chances = np.zeros(MAX_EXAMPLES, "f")
        self._first_die, self._dice_count = np.zeros((2, MAX_EXAMPLES), int)
        self.examples = self._dice_seen = 0  # ever added

    def add(self, inputs: Inputs, chances: Array) -> None:
        order = np.argsort(inputs.side, kind="stable")
        at = (self._dice_seen + np.arange(len(order))) % len(self._dice)
        self._dice[at], self._place[at] = inputs.dice[order], inputs.place[order]
        self._is_other[at] = inputs.side[order] % 2
        at = (self.examples + np.arange(len(chances))) % MAX_EXAMPLES
        counts = np.bincount(inputs.side // 2)
        self._whole[at], self._chances[at], self._dice_count[at] = inputs.whole, chances, counts
        self._first_die[at] = self._dice_seen + counts.cumsum() - counts
        self.examples += len(chances)
        self._dice_seen += len(order)

    def draw(self, count: int, latest: int, rng: np.random.Generator) -> tuple[Inputs, Array]:
        """Return about `count` examples, out of the `latest` so many."""
        at = (
            self.examples - 1 - rng.integers(min(latest, MAX_EXAMPLES), size=count)
        ) % MAX_EXAMPLES
        at = at[self._first_die[at] >= self._dice_seen - len(self._dice)]  # not yet written over
        counts = self._dice_count[at]
        example = np.arange(len(at)).repeat(counts)
        shifts = self._first_die[at] - counts.cumsum() + counts
        dice = (np.arange(len(example)) + shifts[example]) % len(self._dice)
        side = 2 * example + self._is_other[dice]
        return Inputs(self._dice[dice], side, self._place[dice], self._whole[at]), self._chances[at]
