"""Many positions between two rows of dice, played all at once by the rules that `faces` keeps."""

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
_STRIDES = np.sqrt([5, 2, 3, 7, 11, 13, 17, 19, 23, 29, 31, 37]) % 1
_HASH = np.random.default_rng(0).integers(1 << 62, size=2 * SLOTS + 2)


class PositionBatch(NamedTuple):
    """The last axis of each array counts the fights. Each is seen from the side that is to move."""

    own: Array  # [slot, fight]: faces
    theirs: Array
    banked: Array  # the lead in captured dice, in half points
    passes: Array  # in a row

    @property
    def number(self) -> int:
        return len(self.banked)

    def some(self, which: Array) -> "PositionBatch":
        return PositionBatch(*(each.take(which, axis=-1) for each in self))

    def turned(self, where: Array) -> "PositionBatch":
        """With the other side to move in these fights."""
        return PositionBatch(
            np.where(where, self.theirs, self.own),
            np.where(where, self.own, self.theirs),
            np.where(where, -self.banked, self.banked),
            self.passes,
        )

    def distinct(self) -> tuple["PositionBatch", Array]:
        """Each fight once, and where in those each of these is."""
        whole = np.vstack([self.own, self.theirs, self.banked.astype(int), self.passes])
        _, first, place = np.unique(_HASH @ whole, return_index=True, return_inverse=True)
        return self.some(first), place


def are_over(fights: PositionBatch) -> Array:
    over: Array = (fights.own[0] == 0) | (fights.theirs[0] == 0) | (fights.passes >= 2)
    return over


def results(faces: DieTables, fights: PositionBatch) -> Array:
    """1 for a win, ½ for a draw and 0 for a loss, were the dice scored as they lie."""
    kept = faces["kept"]
    lead = fights.banked + kept[fights.own].sum(0) - kept[fights.theirs].sum(0)
    won: Array = (np.sign(lead) + 1) / 2
    return won


def ways_to_roll(faces: DieTables, fights: PositionBatch) -> Array:
    ways: Array = faces.ways[np.vstack(fights[:2])].prod(0, dtype=float)
    return ways


def roll(faces: DieTables, fights: PositionBatch, most: int) -> tuple[PositionBatch, Array]:
    """Each way that the unrolled dice can fall or, past `most` of those, an even spread of them.

    Also gives how many there are for each fight. They follow in order, and are equally likely.
    """
    total = ways_to_roll(faces, fights)
    counts = np.minimum(total, most).astype(int)
    parent = np.repeat(np.arange(fights.number), counts)
    nth = np.arange(len(parent)) - np.repeat(counts.cumsum() - counts, counts)
    is_whole = (total <= most)[parent]
    rolled = fights.some(parent)
    digits, order = nth, np.zeros(len(parent), int)
    for place in (*rolled.own, *rolled.theirs):
        ways = faces.ways[place]
        if ways.max(initial=1) > 1:
            spread = np.where(order, (nth + 0.5) * _STRIDES[order] % 1, (nth + 0.5) / most)
            digits, digit = np.divmod(digits, ways)
            order += ways > 1
            drawn = np.where(is_whole, digit, (spread * ways).astype(int))
            place[:] = faces.rolls[faces.start[place] + drawn]
        else:
            place[:] = faces.rolls[faces.start[place]]
    return rolled, counts


def moves(faces: DieTables, fights: PositionBatch) -> tuple[PositionBatch, Array]:
    """What each move leads to, with its attackers yet to be rolled, and the fight that it is from.

    Every fight has at least one, and they follow in order.
    """
    found = [_single_target_attacks(faces, fights)]
    if faces["sweeps"].any() or faces["is_rush"].any():
        found.append(_multi_target_attacks(faces, fights))
    parent, attackers, targets = np.hstack(found)
    stuck = np.flatnonzero(np.bincount(parent, minlength=fights.number) == 0)
    passes = [stuck, *np.full((2, len(stuck)), _EMPTY_GROUP)]
    every = np.hstack([[parent, attackers, targets], passes])
    parent, attackers, targets = every[:, np.argsort(every[0], kind="stable")]
    return _apply_attacks(faces, fights.some(parent), attackers, targets), parent


def _single_target_attacks(faces: DieTables, fights: PositionBatch) -> Array:
    """The attacks on one die, as rows of fights, attacking groups and target groups."""
    own, theirs = fights.own.T, fights.theirs.T
    alone = faces.beats[own[:, None, :], theirs[:, :, None]] > 0.5
    goal = np.where(faces["falls_to_group"], faces["value"], -1)[theirs][:, :, None]
    least, most = ((faces[end][own] @ MULTI_DIE_GROUPS.T)[:, None] for end in ("least", "most"))
    legal = np.concatenate([alone, (least <= goal) & (goal <= most)], axis=2)
    parent, target, group = np.unravel_index(np.flatnonzero(legal), legal.shape)
    return np.array([parent, group, target])


def _multi_target_attacks(faces: DieTables, fights: PositionBatch) -> Array:
    """The same for the attacks by one die on several."""
    own, theirs = fights.own.T, fights.theirs.T
    adds_up = (
        faces["value"][own][:, :, None] == (faces["swept_as"][theirs] @ MULTI_DIE_GROUPS.T)[:, None]
    )
    parent, slot, group = np.unravel_index(np.flatnonzero(adds_up), adds_up.shape)
    die = own[parent, slot]
    rush_dice = faces["is_rush"][die] + (
        faces["is_rush"][theirs[parent]] * MULTI_DIE_GROUPS[group]
    ).sum(1)
    is_legal = faces["sweeps"][die] + faces["can_rush"][die] * _PAIRS[group] * rush_dice > 0
    found: Array = np.array([parent, slot, SLOTS + group])[:, is_legal]
    return found


def _apply_attacks(
    faces: DieTables, fights: PositionBatch, attackers: Array, targets: Array
) -> PositionBatch:
    attacks, falls = GROUPS.T[:, attackers] > 0, GROUPS.T[:, targets]
    is_void = (faces["nulls"][fights.own] * attacks).any(0)
    prize = np.where(is_void, 0, (faces["prize"][fights.theirs] * falls).sum(0))
    theirs = np.vstack([fights.theirs, np.zeros_like(targets)])
    return PositionBatch(
        own=theirs[_REMAINING_SLOTS[:, targets], np.arange(fights.number)],
        theirs=faces.rested[np.where(attacks, faces.rerolled[fights.own], fights.own)],
        banked=-(fights.banked + prize),
        passes=np.where(targets == _EMPTY_GROUP, fights.passes + 1, 0),
    )


def best_per_position(chances: Array, parent: Array) -> Array:
    """For each fight, the highest among its moves."""
    return np.maximum.reduceat(chances, np.flatnonzero(np.diff(parent, prepend=-1)))


def mean_per_position(chances: Array, counts: Array) -> Array:
    """For each fight, the average over its rolls."""
    mean: Array = np.add.reduceat(chances, counts.cumsum() - counts) / counts
    return mean


def initiative(faces: DieTables, fights: PositionBatch) -> Array:
    """1 where `own` wins the opening roll, -1 where `theirs` does, and 0 for a tie."""
    own, theirs = (np.sort(faces["opening"][row], axis=0) for row in fights[:2])
    lower = np.sign(theirs - own)
    first: Array = lower[(lower != 0).argmax(0), np.arange(fights.number)]
    return first
