"""A small neural network's guess at the chance that the side to move wins the round.

Its weights come from self-play: see `training/self_play.py`.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from buttonmen.computer.batch_rules import MULTI_DIE_GROUPS, PositionBatch
from buttonmen.computer.die_tables import MAX_VALUE, Array, DieTables

Layers = Sequence[tuple[Array, Array]]  # weights and biases

WEIGHTS_FILE = "weights.npz"
CHUNK_SIZE = 1024  # fights; more would not stay in the processor's cache

# These bring a d20's size, and its stake in half points, to about 1.
_SIDES, _STAKE = 20, 60


@cache
def trained_layers() -> Layers:
    with (files(__package__) / WEIGHTS_FILE).open("rb") as file, np.load(file) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def predict(faces: DieTables, fights: PositionBatch, layers: Layers) -> Array:
    chances = np.empty(fights.number, np.float32)
    for start in range(0, fights.number, CHUNK_SIZE):
        part = np.arange(start, min(start + CHUNK_SIZE, fights.number))
        chances[part] = activations(features(faces, fights.some(part)), layers)[-1][0]
    return chances


def activations(inputs: Array, layers: Layers) -> list[Array]:
    """What each layer is given, and then the answer."""
    found = [inputs]
    for weights, biases in layers[:-1]:
        found.append(np.maximum(weights @ found[-1] + biases, 0))
    weights, biases = layers[-1]
    return [*found, (1 + np.tanh((weights @ found[-1] + biases) / 2)) / 2]


def features(faces: DieTables, fights: PositionBatch) -> Array:
    """[feature, fight]"""
    own, theirs = fights[:2]
    kept, prize = faces["kept"], faces["prize"]
    lead = fights.banked + kept[own].sum(0) - kept[theirs].sum(0)
    # The lead if every die fell. The round is won by adding to it the stakes of those that do not.
    bare = fights.banked + prize[theirs].sum(0) - prize[own].sum(0)
    whole = [np.sign(lead), _squashed(lead), np.sign(bare), _squashed(bare), fights.passes]
    attacks, counters = _capture_chances(faces, own, theirs), _capture_chances(faces, theirs, own)
    return np.concatenate(
        [
            np.array(whole, np.float32),
            *_die_features(faces, own),
            *_die_features(faces, theirs),
            *_stake_features(faces, own, bare),
            *_stake_features(faces, theirs, -bare),
            *_threat_features(faces, own, theirs, attacks),
            *_threat_features(faces, theirs, own, counters),
        ],
        dtype=np.float32,
    )


def _die_features(faces: DieTables, row: Array) -> list[Array]:
    size, value = faces["size"], faces["value"]
    facts = [
        faces["present"],
        np.minimum(size / _SIDES, 2),
        faces["present"] * 4 / (size + 3),
        np.minimum(value / _SIDES, 2),
        faces["present"] * 2 / (value + 1),
        faces.ways > 1,
        faces["is_shadow"],
        faces["nulls"],
        faces["sweeps"],
        faces["is_rush"],
        faces["present"] - faces["joins"],
        faces["present"] - faces["falls_alone"],
    ]
    return list(np.array(facts, np.float32).take(row, axis=1))


def _stake_features(faces: DieTables, row: Array, bare: Array) -> list[Array]:
    """Whether it would win to keep just this die, it and the larger ones, or it and the smaller."""
    present, stake = faces["present"][row], (faces["kept"] + faces["prize"])[row]
    from_largest = np.tri(len(row), dtype=np.float32)
    return [
        _squashed(stake),
        present * _squashed(bare + stake),
        present * np.sign(bare + stake),
        present * np.sign(bare + from_largest @ stake),
        present * np.sign(bare + from_largest.T @ stake),
    ]


def _threat_features(faces: DieTables, row: Array, targets: Array, now: Array) -> list[Array]:
    """What a row can do to the other: as it lies, and once it has been rerolled."""
    later = _capture_chances(faces, faces.rerolled[row], targets)
    one_day = _capture_chances(faces, faces.rerolled[row], faces.rerolled[targets])
    alone = 1 - (1 - now).prod(0)
    totals = _group_totals(faces["least"][row], faces["most"][row])
    together = _fraction_among(faces, targets, totals) * faces["falls_to_group"][targets]
    return [
        now.sum(1) / 3,
        one_day.sum(1) / 3,
        alone,
        np.maximum(alone, together),
        now.sum(0) / 3,
        1 - (1 - later).prod(0),
        _multi_target_chances(faces, row, targets),
    ]


def _capture_chances(faces: DieTables, row: Array, targets: Array) -> Array:
    """[attacker, target, fight]"""
    chances: Array = faces.beats.take(row[:, None] * len(faces.beats) + targets)
    return chances


def _multi_target_chances(faces: DieTables, row: Array, targets: Array) -> Array:
    """For each die that can take several, about how likely it is to show what they add up to."""
    sweeps = np.maximum(faces["sweeps"], faces["is_rush"])[row]
    if not sweeps.any():
        return sweeps
    values = faces["swept_as"][targets]
    return sweeps * _fraction_among(faces, row, _group_totals(values, values))


def _group_totals(least: Array, most: Array) -> Array:
    """For each fight, as bits, what several dice of a row can add up to."""
    lowest = np.minimum(MULTI_DIE_GROUPS @ least, MAX_VALUE + 1).astype(np.uint64)
    highest = np.minimum(MULTI_DIE_GROUPS @ most, MAX_VALUE).astype(np.uint64)
    all_bits = ~np.uint64(0)
    spans = (all_bits << lowest) & ~((all_bits - np.uint64(1)) << highest)
    totals: Array = np.bitwise_or.reduce(spans)
    return totals


def _fraction_among(faces: DieTables, row: Array, totals: Array) -> Array:
    """The share of each die's possible values that are among the totals."""
    values = faces.values[row]
    share: Array = np.bitwise_count(totals & values) / np.maximum(
        np.bitwise_count(values), 1.0, dtype="f"
    )
    return share


def _squashed(halves: Array) -> Array:
    return np.tanh(halves / _STAKE)
