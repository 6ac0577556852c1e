"""A small neural network that says what the fight in the ring is worth to a team.

It sees the sizes and values of four players' dice, and not their skills. Its weights come from
self-play: see `training/team_play.py`.
"""

from typing import NamedTuple

import numpy as np

from buttonmen.computer.die_tables import UNROLLED, Array
from buttonmen.computer.neural_network import activations, trained_layers

WEIGHTS_FILE = "team_weights.npz"
LOST = 0  # as a die's value
MAX_SIZE = 30  # a set of values is the bits of one number, so larger dice are cut down to this
# The rows of a `TeamBatch`. "Ours" is the team that moves next.
OUR_FIGHTER, THEIR_FIGHTER, OUR_PARTNER, THEIR_PARTNER = range(4)

_ROLLS = 24  # tried for the unrolled dice
_STRIDES = np.array([1, 5, 7, 11, 13, 17, 19, 23])  # each visits all the rolls, in its own order
# Pairs of rows, as the attackers and their targets. The search covers the two fighters.
_ACROSS = [(2, 1), (1, 2), (3, 0), (0, 3)]  # a partner and the other team's fighter
_PAIRS = np.array([*_ACROSS, (2, 0), (0, 2), (3, 1), (1, 3), (2, 3), (3, 2)]).T


class TeamBatch(NamedTuple):
    """Positions of two teams of two, each with a fighter in the ring and a partner outside."""

    sizes: Array  # [row, die, position]; 0 where there is no die
    values: Array  # likewise; or `LOST`, or `UNROLLED`
    fighter_is_next: Array  # [team, position]: its fighter moves before its partner

    def select(self, places: Array) -> "TeamBatch":
        """Return a copy of the positions at these indices."""
        return TeamBatch(*(each.take(places, axis=-1) for each in self))


def predict(batch: TeamBatch) -> Array:
    """Return our chances of the round if our fighter would win a duel from here, and if not."""
    return activations(features(batch), trained_layers(WEIGHTS_FILE))[-1]


def features(batch: TeamBatch) -> Array:
    """Return the network's inputs, as [feature, position]."""
    sizes, values = batch.sizes.astype(np.float32), batch.values
    held = sizes * (values != LOST)
    counts, lost = np.count_nonzero(held, axis=1), sizes - held
    shown = np.where(values == UNROLLED, (sizes + 1) / 2, values)[OUR_PARTNER:]
    ours, theirs = batch.fighter_is_next
    groups = [
        [ours & theirs, ours & ~theirs, ~ours & theirs, ~ours & ~theirs],
        *(counts > count for count in range(5)),
        np.minimum(np.sqrt(held).sum(1) / 16, 2),
        held.max(1) / 20,
        np.minimum(np.count_nonzero(lost, axis=1), 3) / 3,
        lost.max(1) / 20,
        np.minimum(np.sqrt(shown).sum(1) / 12, 2),
        shown.max(1) / 15,
        *_attack_features(batch),
    ]
    return np.concatenate(groups, dtype=np.float32)


def _attack_features(batch: TeamBatch) -> list[Array]:
    """Return how likely each row is to have a tag, a punk or an attack on each of the others."""
    totals, shown = totals_and_values(batch.sizes, batch.values)
    attackers, targets = _PAIRS
    by_skill = np.bitwise_count(totals[attackers] & shown[targets])
    highest = shown[attackers[: len(_ACROSS)]]
    for shift in (1, 2, 4, 8, 16):  # set every bit below the highest
        highest |= highest >> shift
    by_power = np.bitwise_count(highest & shown[targets[: len(_ACROSS)]])
    found = (by_skill > 0, by_skill > 1, by_power > 0, by_power > 2)
    return [each.sum(1, dtype=np.uint8) / np.float32(_ROLLS) for each in found]


def totals_and_values(sizes: Array, values: Array) -> tuple[Array, Array]:
    """Return the totals that each row's dice can make, and the values that they show.

    Each is a set of bits, as [row, roll, position], for an even sample of rolls.
    """
    rows, dice, count = sizes.shape
    rolled = np.repeat(values[:, :, None], _ROLLS, axis=2).astype(np.uint32)
    row, die, position = np.nonzero(values == UNROLLED)
    strides = _STRIDES[(row * dice + die) % len(_STRIDES), None]
    fractions = (np.arange(_ROLLS) * strides % _ROLLS + 0.5) / _ROLLS
    rolled[row, die, :, position] = 1 + fractions * sizes[row, die, position, None]
    totals = np.ones((rows, _ROLLS, count), np.uint32)
    for at in range(dice):
        totals |= totals << rolled[:, at]
    shown = np.bitwise_or.reduce(np.uint32(1) << rolled, axis=1)
    return totals, shown & ~np.uint32(1 << LOST)
