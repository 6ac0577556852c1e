"""Many positions between two rows of dice, played all at once by the rules that `faces` keeps."""

from typing import NamedTuple

import numpy as np

from buttonmen.computer.faces import SLOTS, Array, Faces

# [group, slot]: every choice of dice from a row, the single dice first and none at all last.
GROUPS = np.array(
    sorted(np.ndindex((2,) * SLOTS), key=lambda group: (not any(group), sum(group), group[::-1])),
    np.float32,
)
SEVERAL = GROUPS[SLOTS:-1]
_PASS = len(GROUPS) - 1
# [slot, target]: where each die of a row comes from when a target leaves it. The last is for none.
_CLOSING_UP = np.array([[at + (at >= gone) for gone in range(SLOTS + 1)] for at in range(SLOTS)])
# Multiples of these spread out evenly and never fall into step with each other.
_STRIDES = np.sqrt([5, 2, 3, 7, 11, 13, 17, 19, 23, 29, 31, 37]) % 1
_HASH = np.random.default_rng(0).integers(1 << 62, size=2 * SLOTS + 2)


class Fights(NamedTuple):
    """The last axis of each array counts the fights. Each is seen from the side that is to move."""

    own: Array  # [slot, fight]: faces
    theirs: Array
    banked: Array  # the lead in captured dice, in half points
    passes: Array  # in a row

    @property
    def number(self) -> int:
        return len(self.banked)

    def some(self, which: Array) -> "Fights":
        return Fights(*(each.take(which, axis=-1) for each in self))

    def turned(self, where: Array) -> "Fights":
        """With the other side to move in these fights."""
        return Fights(
            np.where(where, self.theirs, self.own),
            np.where(where, self.own, self.theirs),
            np.where(where, -self.banked, self.banked),
            self.passes,
        )

    def distinct(self) -> tuple["Fights", Array]:
        """Each fight once, and where in those each of these is."""
        whole = np.vstack([self.own, self.theirs, self.banked.astype(int), self.passes])
        _, first, place = np.unique(_HASH @ whole, return_index=True, return_inverse=True)
        return self.some(first), place


def are_over(fights: Fights) -> Array:
    over: Array = (fights.own[0] == 0) | (fights.theirs[0] == 0) | (fights.passes >= 2)
    return over


def results(faces: Faces, fights: Fights) -> Array:
    """1 for a win, ½ for a draw and 0 for a loss, were the dice scored as they lie."""
    kept = faces["kept"]
    lead = fights.banked + kept[fights.own].sum(0) - kept[fights.theirs].sum(0)
    won: Array = (np.sign(lead) + 1) / 2
    return won


def ways_to_roll(faces: Faces, fights: Fights) -> Array:
    ways: Array = faces.ways[np.vstack(fights[:2])].prod(0, dtype=float)
    return ways


def roll(faces: Faces, fights: Fights, most: int) -> tuple[Fights, Array]:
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


def moves(faces: Faces, fights: Fights) -> tuple[Fights, Array]:
    """What each move leads to, with its attackers yet to be rolled, and the fight that it is from.

    Every fight has at least one, and they follow in order.
    """
    own, theirs = fights.own.T, fights.theirs.T
    legal = np.zeros((fights.number, SLOTS + 1, len(GROUPS)), bool)
    legal[:, :SLOTS, :SLOTS] = faces.beats[own[:, None, :], theirs[:, :, None]] > 0.5
    goal = np.where(faces["falls_to_group"], faces["value"], -1)[theirs][:, :, None]
    least, most = (faces[end][own] @ SEVERAL.T for end in ("least", "most"))
    legal[:, :SLOTS, SLOTS:_PASS] = (least[:, None] <= goal) & (goal <= most[:, None])
    legal[:, SLOTS, _PASS] = ~legal.reshape(fights.number, -1).any(1)
    parent, target, group = np.unravel_index(np.flatnonzero(legal), legal.shape)
    return _after(faces, fights.some(parent), target, GROUPS.T[:, group] > 0), parent


def _after(faces: Faces, fights: Fights, target: Array, attacks: Array) -> Fights:
    each = np.arange(fights.number)
    theirs = np.vstack([fights.theirs, np.zeros_like(target)])
    is_void = (faces["nulls"][fights.own] * attacks).any(0)
    prize = np.where(is_void, 0, faces["prize"][theirs[target, each]])
    return Fights(
        own=theirs[_CLOSING_UP[:, target], each],
        theirs=faces.rested[np.where(attacks, faces.rerolled[fights.own], fights.own)],
        banked=-(fights.banked + prize),
        passes=np.where(target == SLOTS, fights.passes + 1, 0),
    )


def best_of(chances: Array, parent: Array) -> Array:
    """For each fight, the highest among its moves."""
    return np.maximum.reduceat(chances, np.flatnonzero(np.diff(parent, prepend=-1)))


def mean_of(chances: Array, counts: Array) -> Array:
    """For each fight, the average over its rolls."""
    mean: Array = np.add.reduceat(chances, counts.cumsum() - counts) / counts
    return mean


def initiative(faces: Faces, fights: Fights) -> Array:
    """1 where `own` wins the opening roll, -1 where `theirs` does, and 0 for a tie."""
    own, theirs = (np.sort(faces["speed"][row], axis=0) for row in fights[:2])
    lower = np.sign(theirs - own)
    first: Array = lower[(lower != 0).argmax(0), np.arange(fights.number)]
    return first
