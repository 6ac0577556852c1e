"""What the network is told of one die. For an unrolled die, each fact is an average."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from buttonmen import order
from buttonmen.attack_kinds.power import POWER
from buttonmen.attack_kinds.skill_attack import GROUP_SKILL, LONE_SKILL
from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search.unrolled import Face, Unrolled, faces_of, rolled
from buttonmen.dice import CRAPS_DIE, Die
from buttonmen.die_properties import addends_of, counts_for_initiative, die_score, traits
from buttonmen.position import Seat
from buttonmen.score_margins import worth_may_change
from buttonmen.skills import berserk, hoskins, rush, shadow, speed, thief
from buttonmen.skills.assassin import ASSASSIN

VALUES = 42  # higher values count as the highest of these
NEVER = 1000  # as a value in the contest for the initiative
UNSCORED_WORTH = 30  # of any die that is kept, where the last die standing wins
SKILL_CODES = "".join(order.SKILLS)

_SIDES = 20  # brings a d20's size to 1
_SWEEPS = frozenset({speed.ATTACK, berserk.ATTACK, hoskins.ATTACK})


class Counts(NamedTuple):
    """The facts from which inputs are worked out that depend on the other dice."""

    present: float
    kept: float  # in half points
    prize: float
    may_change: float  # some die's worth
    least: float  # that it adds to a Skill attack of several dice
    most: float  # 0 if it cannot join one
    subtracts: float
    falls_alone: float
    falls_to_group: float
    sweeps: float  # takes several dice that add up to it
    value: float
    opening: float  # its value, if that counts for the initiative


class Looks(NamedTuple):
    """The facts that the network is given as they are. A flag for each skill follows them."""

    size: float
    smallness: float
    value: float
    lowness: float
    height: float  # its value as a share of its size
    is_odd: float
    is_twin: float
    is_wild: float
    is_dizzy: float
    is_swapped: float
    is_craps: float
    is_undecided: float
    least_size: float  # that its swing letter or options allow
    most_size: float
    is_unrolled: float = 0
    next_size: float = 0  # once it is rerolled


def _spans(*lengths: int) -> list[slice]:
    ends = np.cumsum([0, *lengths]).tolist()
    return [slice(start, end) for start, end in pairwise(ends)]


# Where each part lies among the facts. `SHOWS` is how likely it is to count as each value when
# attacked, and `TAKES` to take a die of each value by itself. The last two are once it is rerolled.
COUNTS, LOOKS, SKILLS, SHOWS, TAKES, WILL_SHOW, WILL_TAKE = _spans(
    len(Counts._fields), len(Looks._fields), len(SKILL_CODES), *[VALUES] * 4
)
FACT_COUNT = WILL_TAKE.stop
_SIZE, _IS_UNROLLED, _NEXT_SIZE = (
    LOOKS.start + Looks._fields.index(name) for name in ("size", "is_unrolled", "next_size")
)


@lru_cache(maxsize=2048)
def facts_of(face: Face, is_scored: bool) -> Array:
    """Return the face's facts, in the parts named above."""
    die = faces_of(face)[0][0]
    now = later = _mean_facts(face, is_scored)
    if not order.REROLL.stays(die):
        later = _mean_facts(rolled(replace(_largest(face), dizzy=False), resize=True), is_scored)
    facts = np.concatenate([now, later[SHOWS], later[TAKES]])
    facts[_IS_UNROLLED], facts[_NEXT_SIZE] = isinstance(face, Unrolled), later[_SIZE]
    return facts


def _largest(face: Face) -> Die:
    return faces_of(face)[-1][0]


@lru_cache(maxsize=2048)
def _mean_facts(face: Face, is_scored: bool) -> Array:
    dice, odds = zip(*faces_of(face), strict=True)
    mean: Array = np.array(odds, np.float32) @ [_die_facts(die, is_scored) for die in dice]
    mean[COUNTS] = mean[COUNTS].round(3)  # so that a score that no roll changes stays whole
    return mean


@lru_cache(maxsize=2048)
def _die_facts(die: Die, is_scored: bool) -> Array:
    """Return the facts of a rolled die, but for those about its next roll."""
    # What a die may do depends on its value only through whether that is odd.
    bare = Die((2,), 2 - die.value % 2, die.skills, dizzy=die.dizzy)
    can, size, sizes = traits(bare), die.size, die.sizes or (0,)
    strength = order.VALUES.as_attacker(die).value
    addends = addends_of(replace(die, value=strength))
    least = 0 if can.help_amounts else next((each for each in addends if each >= 0), 0)
    counts = Counts(
        present=1,
        kept=die_score(die, captured=False) if is_scored else UNSCORED_WORTH,
        prize=die_score(die, captured=True) if is_scored else 0,
        may_change=not is_scored or worth_may_change(Seat(None, 0, dice=(bare,)), Seat(None, 1)),
        least=least,
        most=addends[-1] * (GROUP_SKILL in can.attacks),
        subtracts=addends[0] < 0,
        falls_alone=POWER in can.exposed_to,
        falls_to_group=GROUP_SKILL in can.exposed_to,
        sweeps=not _SWEEPS.isdisjoint(can.attacks) or rush.RUSH.on(die),
        value=die.value,
        opening=die.value if counts_for_initiative(die) else NEVER,
    )
    looks = Looks(
        size=min(size / _SIDES, 2.5),
        smallness=4 / (size + 3),
        value=min(die.value / _SIDES, 2.5),
        lowness=2 / (die.value + 1),
        height=min(die.value / max(size, 1), 1.5),
        is_odd=die.value % 2,
        is_twin=len(die.sides) > 1,
        is_wild=die.wild,
        is_dizzy=die.dizzy,
        is_swapped=die.swapped,
        is_craps=die.special == CRAPS_DIE,
        is_undecided=die.undecided,
        least_size=min(min(sizes) / _SIDES, 2.5),
        most_size=min(max(sizes) / _SIDES, 2.5),
    )
    facts = np.zeros(TAKES.stop, np.float32)
    facts[: LOOKS.stop] = (*counts, *looks)
    for code in die.skills:
        facts[SKILLS.start + SKILL_CODES.index(code)] = 1
    facts[SHOWS][min(order.VALUES.as_target(die).value, VALUES - 1)] = 1
    scale = 2 if ASSASSIN.on(die) else 1
    for kind, lowest, highest in (
        (POWER, 0, strength),
        (thief.ATTACK, 0, strength),
        (shadow.ATTACK, strength, size),
        (LONE_SKILL, least or strength, strength),
    ):
        if kind in can.attacks:
            first = min(max(scale * (lowest - 1) + 1, 0), VALUES - 1)
            facts[TAKES][first : scale * highest + 1] = 1
    return facts
