"""A small neural network that estimates the chance that the side to move wins the round.

Its weights come from self-play: see `training/self_play.py`.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from buttonmen.computer.batch_rules import MULTI_DIE_GROUPS, PositionBatch
from buttonmen.computer.die_tables import MAX_VALUE, SLOTS, Array, DieTables

Layers = Sequence[tuple[Array, Array]]  # weights and biases

WEIGHTS_FILE = "weights.npz"
CHUNK_SIZE = 512  # positions; more would not stay in the processor's cache

# These bring a d20's size, and its stake in half points, to about 1.
_SIDES, _STAKE = 20, 60
_FROM_LARGEST = np.tri(SLOTS, dtype=np.float32)
_BITS = 1 << np.arange(MAX_VALUE + 2, dtype=np.uint64)
_SPANS = ~(_BITS[:, None] - 1) & (2 * _BITS - 1)  # [lowest, highest]: those values and all between

# glibc gives freed memory back at once, so every batch would fault its pages in again. After it has
# freed one block of this size, it keeps smaller ones for reuse: see M_MMAP_THRESHOLD in mallopt(3).
np.empty(8 << 20, np.uint8)


@cache
def trained_layers(name: str = WEIGHTS_FILE) -> Layers:
    """Load shipped weights and biases."""
    with (files(__package__) / name).open("rb") as file, np.load(file) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def predict(tables: DieTables, batch: PositionBatch, layers: Layers) -> Array:
    """Return the network's estimate for each position."""
    chances = np.empty(batch.number, np.float32)
    for start in range(0, batch.number, CHUNK_SIZE):
        part = np.arange(start, min(start + CHUNK_SIZE, batch.number))
        chances[part] = activations(features(tables, batch.select(part)), layers)[-1][0]
    return chances


def activations(inputs: Array, layers: Layers) -> list[Array]:
    """Return the input of each layer, followed by the network's output."""
    found = [inputs]
    for weights, biases in layers[:-1]:
        found.append(np.maximum(weights @ found[-1] + biases, 0))
    weights, biases = layers[-1]
    return [*found, (1 + np.tanh((weights @ found[-1] + biases) / 2)) / 2]


def features(tables: DieTables, batch: PositionBatch) -> Array:
    """Return the network's inputs, as [feature, position]."""
    own, theirs = batch[:2]
    kept, prize = tables["kept"], tables["prize"]
    lead = batch.banked + kept[own].sum(0) - kept[theirs].sum(0)
    # The lead if every die fell. The round is won by adding to it the stakes of those that do not.
    bare = batch.banked + prize[theirs].sum(0) - prize[own].sum(0)
    whole = [np.sign(lead), _squashed(lead), np.sign(bare), _squashed(bare), batch.passes]
    # Both sides are worked out in one pass, since each call to NumPy has a fixed cost.
    rows, targets = np.concatenate([own, theirs], axis=1), np.concatenate([theirs, own], axis=1)
    groups = [
        _die_features(tables, rows),
        _stake_features(tables, rows, np.concatenate([bare, -bare])),
        _threat_features(tables, rows, targets),
    ]
    sides = slice(batch.number), slice(batch.number, None)
    by_side = (feature[:, side] for group in groups for side in sides for feature in group)
    return np.concatenate([np.array(whole, np.float32), *by_side], dtype=np.float32)


def _die_features(tables: DieTables, row: Array) -> list[Array]:
    """Return the network's inputs for each die of a row: its size, value and skills."""
    return [_face_inputs(tables).take(row, axis=1).reshape(-1, row.shape[1])]


@lru_cache(maxsize=1)
def _face_inputs(tables: DieTables) -> Array:
    """Return the inputs that depend on one die alone, as [feature, face]."""
    size, value = tables["size"], tables["value"]
    facts = [
        tables["present"],
        np.minimum(size / _SIDES, 2),
        tables["present"] * 4 / (size + 3),
        np.minimum(value / _SIDES, 2),
        tables["present"] * 2 / (value + 1),
        tables.ways > 1,
        tables["is_shadow"],
        tables["nulls"],
        tables["sweeps"],
        tables["is_rush"],
        tables["present"] - tables["joins"],
        tables["present"] - tables["falls_alone"],
    ]
    return np.array(facts, np.float32)


def _stake_features(tables: DieTables, row: Array, bare: Array) -> list[Array]:
    """Return whether keeping just this die, it and the larger, or it and the smaller would win."""
    present, stake = tables["present"][row], (tables["kept"] + tables["prize"])[row]
    return [
        _squashed(stake),
        present * _squashed(bare + stake),
        present * np.sign(bare + stake),
        present * np.sign(bare + _FROM_LARGEST @ stake),
        present * np.sign(bare + _FROM_LARGEST.T @ stake),
    ]


def _threat_features(tables: DieTables, row: Array, targets: Array) -> list[Array]:
    """Return what a row can do to the other: as it is, and once it has been rerolled."""
    now = _capture_chances(tables, row, targets)
    later = _capture_chances(tables, tables.rerolled[row], targets)
    one_day = _capture_chances(tables, tables.rerolled[row], tables.rerolled[targets])
    alone = 1 - (1 - now).prod(0)
    totals = _group_totals(tables["least"][row], tables["most"][row])
    together = _fraction_among(tables, targets, totals) * tables["falls_to_group"][targets]
    return [
        now.sum(1) / 3,
        one_day.sum(1) / 3,
        alone,
        np.maximum(alone, together),
        now.sum(0) / 3,
        1 - (1 - later).prod(0),
        _multi_target_chances(tables, row, targets),
    ]


def _capture_chances(tables: DieTables, row: Array, targets: Array) -> Array:
    """Return the chance of a capture by one die, as [attacker, target, position]."""
    chances: Array = tables.beats.take(row[:, None] * len(tables.beats) + targets)
    return chances


def _multi_target_chances(tables: DieTables, row: Array, targets: Array) -> Array:
    """Return, for each die that can take several, roughly how likely it is to show their total."""
    sweeps = np.maximum(tables["sweeps"], tables["is_rush"])[row]
    if not sweeps.any():
        return sweeps
    values = tables["swept_as"][targets]
    return sweeps * _fraction_among(tables, row, _group_totals(values, values))


def _group_totals(least: Array, most: Array) -> Array:
    """Return, for each position, the totals that several dice of a row can make, as bits."""
    lowest = np.minimum(MULTI_DIE_GROUPS @ least, MAX_VALUE + 1).astype(np.uint8)
    highest = np.minimum(MULTI_DIE_GROUPS @ most, MAX_VALUE).astype(np.uint8)
    totals: Array = np.bitwise_or.reduce(_SPANS.take(lowest * np.uint16(len(_SPANS)) + highest))
    return totals


def _fraction_among(tables: DieTables, row: Array, totals: Array) -> Array:
    """Return the fraction of each die's possible values that are among the totals."""
    values = tables.values[row]
    share: Array = np.bitwise_count(totals & values) / np.maximum(
        np.bitwise_count(values), 1.0, dtype="f"
    )
    return share


def _squashed(halves: Array) -> Array:
    """Scale a score in half points to between -1 and 1."""
    return np.tanh(halves / _STAKE)
