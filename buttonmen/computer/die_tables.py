"""NumPy lookup tables of dice's properties, for evaluating thousands of positions at once.

A face is one die showing one value, or the same die about to be rolled. Every entry is computed by
the full rules. The tables leave out attacks in pairs, those that may capture nothing, and every
skill that acts during an attack except Null and Warrior.
"""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from buttonmen import order, wildcard
from buttonmen.attack_kinds.power import POWER, strength
from buttonmen.attack_kinds.skill_attack import GROUP_SKILL, LONE_SKILL
from buttonmen.dice import SHAMROCK_FACES, Die, Row
from buttonmen.die_properties import counts_for_initiative, die_score, placed_attacker, traits
from buttonmen.skills import (
    berserk,
    null,
    rush,
    shadow,
    speed,
    warrior,
)

Array = NDArray[Any]

SLOTS = 6  # dice in a row
MAX_VALUE = 62  # a set of values is the bits of one number, so higher ones are cut down to this
MAX_ROLLS = 10_000  # a twin that can fall in more ways is given an even sample of them
UNROLLED = -1
NEVER = 1000  # as an addend in a Skill attack, or a value in the contest for the initiative

_SINGLE_DIE_KINDS = (POWER, shadow.ATTACK, LONE_SKILL, speed.ATTACK)


class _FaceFeatures(NamedTuple):
    """The properties of one face. For an unrolled die, each is the average over its faces."""

    present: float = 0
    size: float = 0
    value: float = 0
    kept: float = 0  # in half points
    prize: float = 0
    nulls: float = 0
    is_shadow: float = 0
    joins: float = 0  # a Skill attack by several dice
    falls_alone: float = 0
    falls_to_group: float = 0
    least: float = NEVER  # the least that it may count as in a Skill attack by several dice
    most: float = 0
    opening: float = NEVER  # its value, if that counts for the initiative
    sweeps: float = 0  # takes several dice that add up to it
    can_rush: float = 0  # takes two such dice, if one of the three is a Rush die
    is_rush: float = 0
    swept_as: float = NEVER  # its value, if it can be taken so


class _DieBlock(NamedTuple):
    """One die's part of each table: its unrolled face, and then one for each value."""

    values: list[int]
    rolls: Array  # the faces, each as often as it comes up
    facts: Array
    shows: Array  # [face, value]: how likely
    takes: Array  # [kind of attack, face, value]
    exposed: Array  # [kind of attack, face]


_EMPTY = _DieBlock(
    [],
    np.zeros(1, int),
    np.array([_FaceFeatures()], np.float32),
    np.zeros((1, MAX_VALUE + 1), np.float32),
    np.zeros((len(_SINGLE_DIE_KINDS), 1, MAX_VALUE + 1), np.float32),
    np.zeros((len(_SINGLE_DIE_KINDS), 1), np.float32),
)


@lru_cache(maxsize=4096)
def _normalised(die: Die) -> Die:
    """Return the die without the fields that make no difference to the tables."""
    return Die(
        die.sides,
        0,
        die.skills,
        wild=die.wild,
        worth=die.worth,
        dizzy=die.dizzy,
        special=die.special,
    )


def _not_dizzy(die: Die) -> Die:
    return replace(die, dizzy=False)


def _after_attacking(die: Die) -> Die:
    """Return the die as an attack leaves it: not dizzy, and no longer a Warrior."""
    return _not_dizzy(die).losing(warrior.WARRIOR.code)


def _roll_results(die: Die) -> Array:
    """Return the values that the die can roll, each as often as it comes up."""
    if die.is_shamrock:
        return np.array(SHAMROCK_FACES)
    results: Array = np.zeros(1, int)
    for size in filter(None, die.sides):
        results = np.add.outer(results, np.arange(1, size + 1)).ravel()
        if len(results) > MAX_ROLLS:
            results = np.sort(results)[np.linspace(0, len(results) - 1, MAX_ROLLS).astype(int)]
    return results


@lru_cache(maxsize=512)
def _block(die: Die, is_scored: bool) -> _DieBlock:
    """Build one die's part of each lookup table."""
    results = np.array(wildcard.FACES) if die.wild else _roll_results(die)
    values, rolls = np.unique(np.minimum(results, MAX_VALUE), return_inverse=True)
    if order.REROLL.shows_size(die):
        rolls = rolls[-1:]
    odds = np.bincount(rolls, minlength=len(values)) / len(rolls)
    faces = [replace(die, value=value) for value in values.tolist()]

    def table(rows: Any) -> Array:
        known = np.array(rows, np.float32)
        return np.concatenate([np.tensordot(odds, known, 1)[None], known], dtype=np.float32)

    facts = table([_face_features(face, is_scored) for face in faces])
    facts[0, _FaceFeatures._fields.index("least")] = NEVER
    return _DieBlock(
        values.tolist(),
        rolls + 1,
        facts,
        table(np.eye(MAX_VALUE + 1)[values]),
        table([_capturable_values(face) for face in faces]).swapaxes(0, 1),
        table(
            [[kind in traits(face).exposed_to for kind in _SINGLE_DIE_KINDS] for face in faces]
        ).T,
    )


def _face_features(die: Die, is_scored: bool) -> _FaceFeatures:
    can = traits(die)
    joins = GROUP_SKILL in can.attacks
    least = next((share for share in can.addends if share >= 0), 0)
    return _FaceFeatures(
        present=1,
        size=die.size,
        value=die.value,
        kept=die_score(die, captured=False) if is_scored else die.size + 1,
        prize=die_score(die, captured=True) if is_scored else 2 * die.size + 2,
        nulls=is_scored and null.NULL.on(die),
        is_shadow=shadow.ATTACK in can.attacks,
        joins=joins,
        falls_alone=POWER in can.exposed_to,
        falls_to_group=GROUP_SKILL in can.exposed_to,
        least=least if joins else NEVER,
        most=can.addends[-1],
        opening=die.value if counts_for_initiative(die) else NEVER,
        sweeps=speed.ATTACK in can.attacks or berserk.ATTACK in can.attacks,
        can_rush=rush.ATTACK in can.attacks,
        is_rush=rush.RUSH.on(die),
        swept_as=die.value if speed.ATTACK in can.exposed_to else NEVER,
    )


def _capturable_values(die: Die) -> Array:
    """Return [kind of attack, value]: whether the die can take a target showing that value."""
    can = traits(die)
    addends, equal = (max(can.addends[0], 0), can.addends[-1]), (die.value, die.value)
    spans = ((0, strength(placed_attacker(0, die))), (die.value, die.size), addends, equal)
    takes = np.zeros((len(_SINGLE_DIE_KINDS), MAX_VALUE + 1), bool)
    for row, kind, (lowest, highest) in zip(takes, _SINGLE_DIE_KINDS, spans, strict=True):
        row[min(lowest, MAX_VALUE) : highest + 1] = kind in can.attacks
    return takes


class DieTables:
    """Lookup tables for these dice, indexed by face number. Face 0 is an empty place."""

    def __init__(self, dice: Iterable[Die], is_scored: bool = True) -> None:
        bare = dict.fromkeys(map(_normalised, dice))
        bare |= dict.fromkeys([*map(_not_dizzy, bare), *map(_after_attacking, bare)])
        self._blocks = {die: _block(die, is_scored) for die in bare}
        blocks = [_EMPTY, *self._blocks.values()]
        lengths = [len(block.facts) for block in blocks]
        self._first: dict[Die, int] = dict(zip(bare, np.cumsum(lengths).tolist(), strict=False))

        facts = np.concatenate([block.facts for block in blocks])
        self.facts = _FaceFeatures(*np.ascontiguousarray(facts.T))._asdict()
        shows = np.concatenate([block.shows for block in blocks])
        self.values = (shows > 0) @ (1 << np.arange(MAX_VALUE + 1, dtype=np.uint64))  # as bits
        self.beats = self._beats(blocks, shows)
        self._follow_rolls(len(facts))

    def __getitem__(self, fact: str) -> Array:
        column: Array = self.facts[fact]
        return column

    def _beats(self, blocks: list[_DieBlock], shows: Array) -> Array:
        """Return [attacker, target]: the chance that the attacker can take the target by itself."""
        takes = np.concatenate([block.takes for block in blocks], axis=1)
        exposed = np.concatenate([block.exposed for block in blocks], axis=1)
        beats = np.zeros((len(shows),) * 2, np.float32)
        for reach, is_open in zip(takes, exposed, strict=True):
            np.maximum(beats, reach @ (shows.T * is_open), out=beats)
        return beats

    def _follow_rolls(self, count: int) -> None:
        """Build the tables of rerolls.

        Face `f` rolls one of the `ways[f]` faces that are listed in `rolls` from `start[f]`.
        """
        self.rerolled = np.arange(count)  # once it has attacked
        self.rested = np.arange(count)  # once it is no longer dizzy
        self.start, self.ways = np.arange(count), np.ones(count, int)
        rolls = [np.arange(count)]
        for die, block in self._blocks.items():
            first = self._first[die]
            span = slice(first, first + len(block.facts))
            self.rested[span] += self._first[_not_dizzy(die)] - first
            if not order.REROLL.stays(die):
                self.rerolled[span] = self._first[_after_attacking(die)]
            self.start[first], self.ways[first] = sum(map(len, rolls)), len(block.rolls)
            rolls.append(first + block.rolls)
        self.rolls = np.concatenate(rolls)

    def row(self, dice: Row) -> list[int]:
        """Return the face numbers of up to `SLOTS` dice, largest first, padded with 0."""
        faces = [self._face(die) for die in sorted(dice, key=lambda die: -die.size)]
        return faces + [0] * (SLOTS - len(faces))

    def _face(self, die: Die) -> int:
        """Return the face number of the die at its current value."""
        bare = _normalised(die)
        if die.value == UNROLLED:
            return self._first[bare]
        # It may show more than any face: past `MAX_VALUE`, or as a Konstant die that shrank.
        values = self._blocks[bare].values
        return self._first[bare] + min(bisect_left(values, die.value), len(values) - 1) + 1


def tables_for(dice: Iterable[Die], is_scored: bool) -> DieTables:
    """Return tables for these dice: the last ones again, if the dice differ only in value."""
    return _last_tables(tuple(dict.fromkeys(map(_normalised, dice))), is_scored)


_last_tables = lru_cache(maxsize=1)(DieTables)
