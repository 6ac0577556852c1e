"""Dice that are yet to land, so that one position can stand for all the ways that they can fall."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from buttonmen import order
from buttonmen.base_struct import FrozenStruct
from buttonmen.computer.die_tables import UNROLLED
from buttonmen.computer.skill_search.outcomes import Branch, outcomes_of
from buttonmen.dice import Die, Row
from buttonmen.position import Seat
from buttonmen.working_seat import WorkingSeat

H = TypeVar("H", bound=Hashable)

MAX_WAYS = 600  # a die that can fall in more ways is given an even sample of them


class Unrolled(FrozenStruct, frozen=True, cache_hash=True, gc=False):
    """Each die that a roll can give, with its probability. Sizes and skills can differ too."""

    faces: tuple[tuple[Die, float], ...]
    is_exact: bool = True


Face = Die | Unrolled
Parts = Sequence[tuple[Face, float]]  # of one roll, with their probabilities


def faces_of(face: Face) -> tuple[tuple[Die, float], ...]:
    """Return the dice that this can be, with their probabilities."""
    return face.faces if isinstance(face, Unrolled) else ((face, 1.0),)


def mixture(parts: Iterable[tuple[Face, float]]) -> Face:
    """Return the face that is each of these, in proportion to its weight."""
    odds: dict[Die, float] = {}
    is_exact = True
    for face, weight in parts:
        is_exact &= isinstance(face, Die) or face.is_exact
        for die, its in faces_of(face):
            odds[die] = odds.get(die, 0) + weight * its
    if len(odds) == 1:
        return next(iter(odds))
    total = sum(odds.values())
    dice = sorted(odds, key=lambda die: (die.skills, die.sides, die.value))
    # Rounded, so that equal mixtures compare equal however they were added up.
    return Unrolled(tuple([(die, round(odds[die] / total, 12)) for die in dice]), is_exact)


def changed(face: Face, change: Callable[[Die], Die]) -> Face:
    """Return the face with this change made to each die that it can be."""
    if isinstance(face, Die):
        return change(face)
    return replace(face, faces=tuple([(change(die), odds) for die, odds in face.faces]))


def rolled(die: Die, resize: bool = False, size_settled: bool = False) -> Face:
    """Return the die about to be rolled. With `resize`, skills such as Mood and Mighty act."""
    resize = resize and not order.REROLL.stays(die) and bool(order.REROLL.resizers(die))
    return _rolled(replace(die, value=0, undecided=False), resize, resize and size_settled)


def with_unrolled(row: Row) -> list[Face]:
    """Return the row, with each die whose value is `UNROLLED` about to be rolled."""
    return [rolled(die) if die.value == UNROLLED else die for die in row]


@lru_cache(maxsize=1024)
def _rolled(die: Die, resize: bool, size_settled: bool) -> Face:
    seat = Seat(None, 0, dice=(die,))

    def roll(branch: Branch) -> Die:
        side = WorkingSeat(0, seat, order.REROLL, branch, [])
        working_die = side.at(0)
        working_die.blank, working_die.size_settled = True, size_settled
        side.reroll(working_die, resize=resize)
        return working_die.die

    found = outcomes_of(roll, MAX_WAYS)
    face = mixture(found.odds.items())
    return replace(face, is_exact=found.is_exact) if isinstance(face, Unrolled) else face


def split(face: Face, key: Callable[[Die], Hashable]) -> Parts:
    """Return the face's parts with their probabilities. The dice of a part have equal keys."""
    parts: dict[Hashable, list[tuple[Die, float]]] = {}
    for die, odds in faces_of(face):
        parts.setdefault(key(die), []).append((die, odds))
    return [(mixture(part), sum([odds for _, odds in part])) for part in parts.values()]


def merged(
    outcomes: Mapping[tuple[H, tuple[Face, ...]], float],
) -> list[tuple[H, tuple[Face, ...], float]]:
    """Join outcomes that differ only in one die, which becomes unrolled.

    An outcome is its dice, with something that says all else about it.
    """
    alike: dict[H, dict[tuple[Face, ...], float]] = {}
    for (rest, faces), odds in outcomes.items():
        alike.setdefault(rest, {})[faces] = odds
    return [(rest, *each) for rest, some in alike.items() for each in _fewest(some)]


def _fewest(rows: Mapping[tuple[Face, ...], float]) -> list[tuple[tuple[Face, ...], float]]:
    """Return the rows joined at whichever place leaves fewest."""
    if len(rows) == 1:
        return list(rows.items())
    by_place = []
    for at in range(len(next(iter(rows)))):
        groups: dict[tuple[Face, ...], list[tuple[Face, float]]] = {}
        for row, odds in rows.items():
            groups.setdefault((*row[:at], *row[at + 1 :]), []).append((row[at], odds))
        by_place.append((at, groups))
    at, groups = min(by_place, key=lambda each: len(each[1]))
    return [
        ((*rest[:at], mixture(parts), *rest[at:]), sum([odds for _, odds in parts]))
        for rest, parts in groups.items()
    ]
