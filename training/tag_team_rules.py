"""Tag-Team for four with plain dice, played on thousands of positions at once, for training."""

import numpy as np

from buttonmen.computer.die_tables import SLOTS, UNROLLED, Array
from buttonmen.computer.team_network import (
    LOST,
    OUR_FIGHTER,
    OUR_PARTNER,
    THEIR_FIGHTER,
    THEIR_PARTNER,
    TeamBatch,
)

# Every set of a row's dice, as [set, die]. The first is empty.
GROUPS = (np.arange(1 << SLOTS)[:, None] >> np.arange(SLOTS) & 1).astype(bool)
_SINGLES = 1 << np.arange(SLOTS)
# What a move does besides rolling a set of dice. A lower number is the place of a die that it hits.
_TAG, _NOTHING = SLOTS, SLOTS + 1


def moves(batch: TeamBatch) -> tuple[TeamBatch, Array]:
    """Return the position after each legal move, from the other team's side, and where it began."""
    parent, group, effect = np.nonzero(_legal_moves(batch))
    sizes, values, fighter_is_next = batch.select(parent)
    mover = np.where(fighter_is_next[0], OUR_FIGHTER, OUR_PARTNER)
    move, die = np.nonzero(GROUPS[group])
    values[mover[move], die, move] = UNROLLED
    hits, tags = np.flatnonzero(effect < SLOTS), effect == _TAG
    values[mover[hits] + 1, effect[hits], hits] = LOST
    for rows in sizes, values:
        rows[::2, :, tags] = rows[OUR_PARTNER::-2, :, tags]
    fighter_is_next[0] ^= ~tags
    turned = [THEIR_FIGHTER, OUR_FIGHTER, THEIR_PARTNER, OUR_PARTNER]
    return TeamBatch(sizes[turned], values[turned], fighter_is_next[::-1]), parent


def _legal_moves(batch: TeamBatch) -> Array:
    """Return whether each move is legal, as [position, set of dice rolled, effect]."""
    in_ring = batch.fighter_is_next[0][:, None]
    rows = batch.values.transpose(0, 2, 1)
    own, targets = np.where(in_ring, rows[:OUR_PARTNER], rows[OUR_PARTNER:])
    totals = (np.where(own == LOST, np.inf, own).clip(max=999) @ GROUPS.T)[:, :, None]
    legal = np.zeros((len(own), len(GROUPS), _NOTHING + 1), bool)
    legal[:, 1:, :SLOTS] = totals[:, 1:] == targets[:, None]
    overpowers = (own[:, :, None] >= targets[:, None]) & (targets[:, None] != LOST)
    legal[:, _SINGLES, :SLOTS] |= overpowers & in_ring[:, None]
    legal[:, 1:, _TAG] = (totals[:, 1:] == rows[OUR_FIGHTER][:, None]).any(2) & ~in_ring
    legal[:, _SINGLES, _NOTHING] = (batch.sizes[OUR_PARTNER].T > 0) & ~in_ring  # reroll or regain
    legal[:, 0, _NOTHING] = ~in_ring[:, 0] | ~legal.any((1, 2))  # pass
    return legal


def are_pinned(batch: TeamBatch) -> Array:
    """Return whether the team to move has lost the round."""
    pinned: Array = (batch.values[OUR_FIGHTER] == LOST).all(0)
    return pinned


def roll(batch: TeamBatch, rng: np.random.Generator) -> TeamBatch:
    """Return the batch with every unrolled die rolled."""
    rolls = rng.integers(np.maximum(batch.sizes, 1)) + 1
    return batch._replace(values=np.where(batch.values == UNROLLED, rolls, batch.values))
