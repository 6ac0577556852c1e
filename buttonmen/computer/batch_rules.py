"""Simplified rules that play a whole batch of two-row positions at once, using `die_tables`."""

from typing import NamedTuple

import numpy as np

from buttonmen.computer.die_tables import SLOTS, Array, DieTables

# [group, slot]: every choice of dice from a row. The single dice come first, and none last.
GROUPS = np.array(
    sorted(np.ndindex((2,) * SLOTS), key=lambda group: (not any(group), sum(group), group[::-1])),
    np.float32,
)
MULTI_DIE_GROUPS = GROUPS[SLOTS:-1]
_EMPTY_GROUP = len(GROUPS) - 1
_PAIRS = MULTI_DIE_GROUPS.sum(1) == 2
# [slot, group]: where each die of a row comes from when a group leaves it; `SLOTS` for nowhere.
_REMAINING_SLOTS = np.array([[*np.flatnonzero(1 - g), *[SLOTS] * int(g.sum())] for g in GROUPS]).T
# Multiples of these spread out evenly and never fall into step with each other.
STRIDES = np.sqrt([5, 2, 3, 7, 11, 13, 17, 19, 23, 29, 31, 37]) % 1
_HASH = np.random.default_rng(0).integers(1 << 62, size=2 * SLOTS + 2)


class PositionBatch(NamedTuple):
    """Positions as arrays, whose last axis is the position. Each is seen from the side to move."""

    own: Array  # [slot, position]: faces
    theirs: Array
    banked: Array  # the lead in captured dice, in half points
    passes: Array  # in a row

    @property
    def number(self) -> int:
        """How many positions the batch holds."""
        return len(self.banked)

    def select(self, which: Array) -> "PositionBatch":
        """Return the positions at these indices."""
        return PositionBatch(*(each.take(which, axis=-1) for each in self))

    def turned(self, where: Array) -> "PositionBatch":
        """Return the batch with the other side to move wherever `where` is true."""
        return PositionBatch(
            np.where(where, self.theirs, self.own),
            np.where(where, self.own, self.theirs),
            np.where(where, -self.banked, self.banked),
            self.passes,
        )

    def distinct(self) -> tuple["PositionBatch", Array]:
        """Return the batch without duplicates, and the index in it of each original position."""
        whole = np.vstack([self.own, self.theirs, self.banked.astype(int), self.passes])
        _, first, place = np.unique(_HASH @ whole, return_index=True, return_inverse=True)
        return self.select(first), place


def are_over(batch: PositionBatch) -> Array:
    """Return, for each position, whether the round is over: a row is empty or both passed."""
    over: Array = (batch.own[0] == 0) | (batch.theirs[0] == 0) | (batch.passes >= 2)
    return over


def results(tables: DieTables, batch: PositionBatch) -> Array:
    """Return 1 for a win, ½ for a draw and 0 for a loss, scoring the dice as they are."""
    kept = tables["kept"]
    lead = batch.banked + kept[batch.own].sum(0) - kept[batch.theirs].sum(0)
    won: Array = (np.sign(lead) + 1) / 2
    return won


def ways_to_roll(tables: DieTables, batch: PositionBatch) -> Array:
    """Return how many ways each position's unrolled dice can fall."""
    ways: Array = tables.ways[np.vstack(batch[:2])].prod(0, dtype=float)
    return ways


def roll(
    tables: DieTables, batch: PositionBatch, most: int | Array, varied: bool = False
) -> tuple[PositionBatch, Array]:
    """Return each way that the unrolled dice can fall or, past `most` ways, an even sample.

    Also return how many there are for each position. They follow in order, and are equally likely.
    With `varied`, each position gets a different sample, so that their errors tend to cancel.
    """
    total = ways_to_roll(tables, batch)
    counts = np.minimum(total, most).astype(int)
    parent = np.repeat(np.arange(batch.number), counts)
    nth = np.arange(len(parent)) - np.repeat(counts.cumsum() - counts, counts)
    is_whole, middle = (total <= most)[parent], (nth + 0.5) / counts[parent]
    rolled = batch.select(parent)
    digits, order = nth, np.zeros(len(parent), int)
    shifts = np.random.default_rng(0).random((2 * SLOTS, batch.number)) if varied else None
    for slot, place in enumerate((*rolled.own, *rolled.theirs)):
        ways = tables.ways[place]
        if ways.max(initial=1) > 1:
            spread = np.where(order, (nth + 0.5) * STRIDES[order] % 1, middle)
            spread = spread if shifts is None else (spread + shifts[slot, parent]) % 1
            digits, digit = np.divmod(digits, ways)
            order += ways > 1
            drawn = np.where(is_whole, digit, (spread * ways).astype(int))
            place[:] = tables.rolls[tables.start[place] + drawn]
        else:
            place[:] = tables.rolls[tables.start[place]]
    return rolled, counts


def moves(tables: DieTables, batch: PositionBatch) -> tuple[PositionBatch, Array]:
    """Return the position after each move, attackers unrolled, and the index of its parent.

    Every position has at least one move, and they follow in order.
    """
    found = [_single_target_attacks(tables, batch)]
    if tables["sweeps"].any() or tables["is_rush"].any():
        found.append(_multi_target_attacks(tables, batch))
    parent, attackers, targets = np.hstack(found)
    stuck = np.flatnonzero(np.bincount(parent, minlength=batch.number) == 0)
    passes = [stuck, *np.full((2, len(stuck)), _EMPTY_GROUP)]
    every = np.hstack([[parent, attackers, targets], passes])
    parent, attackers, targets = every[:, np.argsort(every[0], kind="stable")]
    return _apply_attacks(tables, batch.select(parent), attackers, targets), parent


def _single_target_attacks(tables: DieTables, batch: PositionBatch) -> Array:
    """Return the attacks on one die, as rows of positions, attacking groups and target groups."""
    own, theirs = batch.own.T, batch.theirs.T
    alone = tables.beats[own[:, None, :], theirs[:, :, None]] > 0.5
    goal = np.where(tables["falls_to_group"], tables["value"], -1)[theirs][:, :, None]
    least, most = ((tables[end][own] @ MULTI_DIE_GROUPS.T)[:, None] for end in ("least", "most"))
    legal = np.concatenate([alone, (least <= goal) & (goal <= most)], axis=2)
    parent, target, group = np.unravel_index(np.flatnonzero(legal), legal.shape)
    return np.array([parent, group, target])


def _multi_target_attacks(tables: DieTables, batch: PositionBatch) -> Array:
    """Return the attacks by one die on several, in the same form."""
    own, theirs = batch.own.T, batch.theirs.T
    adds_up = (
        tables["value"][own][:, :, None]
        == (tables["swept_as"][theirs] @ MULTI_DIE_GROUPS.T)[:, None]
    )
    parent, slot, group = np.unravel_index(np.flatnonzero(adds_up), adds_up.shape)
    die = own[parent, slot]
    rush_dice = tables["is_rush"][die] + (
        tables["is_rush"][theirs[parent]] * MULTI_DIE_GROUPS[group]
    ).sum(1)
    is_legal = tables["sweeps"][die] + tables["can_rush"][die] * _PAIRS[group] * rush_dice > 0
    found: Array = np.array([parent, slot, SLOTS + group])[:, is_legal]
    return found


def _apply_attacks(
    tables: DieTables, batch: PositionBatch, attackers: Array, targets: Array
) -> PositionBatch:
    """Return the positions after these attacks or passes, with the other side to move."""
    attacks, falls = GROUPS.T[:, attackers] > 0, GROUPS.T[:, targets]
    is_void = (tables["nulls"][batch.own] * attacks).any(0)
    prize = np.where(is_void, 0, (tables["prize"][batch.theirs] * falls).sum(0))
    theirs = np.vstack([batch.theirs, np.zeros_like(targets)])
    return PositionBatch(
        own=theirs[_REMAINING_SLOTS[:, targets], np.arange(batch.number)],
        theirs=tables.rested[np.where(attacks, tables.rerolled[batch.own], batch.own)],
        banked=-(batch.banked + prize),
        passes=np.where(targets == _EMPTY_GROUP, batch.passes + 1, 0),
    )


def best_per_position(chances: Array, parent: Array) -> Array:
    """Return, for each position, the highest chance among its moves."""
    return np.maximum.reduceat(chances, np.flatnonzero(np.diff(parent, prepend=-1)))


def best_places(chances: Array, parent: Array) -> Array:
    """Return, for each position, the index of the first of its moves with the highest chance."""
    best = np.flatnonzero(chances == best_per_position(chances, parent)[parent])
    first: Array = best[np.flatnonzero(np.diff(parent[best], prepend=-1))]
    return first


def mean_per_position(chances: Array, counts: Array) -> Array:
    """Return, for each position, the average chance over its rolls."""
    mean: Array = np.add.reduceat(chances, counts.cumsum() - counts) / counts
    return mean


def initiative(tables: DieTables, batch: PositionBatch) -> Array:
    """Return 1 where `own` wins the opening roll, -1 where `theirs` does, and 0 for a tie."""
    own, theirs = (np.sort(tables["opening"][row], axis=0) for row in batch[:2])
    lower = np.sign(theirs - own)
    first: Array = lower[(lower != 0).argmax(0), np.arange(batch.number)]
    return first
