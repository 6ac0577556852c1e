"""Many states as arrays, and the result of each round whose winner is already known."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Self

import numpy as np

from buttonmen.computer.batch_rules import STRIDES
from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search.face_facts import COUNTS, LOOKS, Counts, Looks
from buttonmen.computer.skill_search.round_states import RoundStates, State
from buttonmen.computer.skill_search.unrolled import Face, faces_of
from buttonmen.die_properties import die_score

_IS_UNROLLED = LOOKS.start + Looks._fields.index("is_unrolled")


class StateBatch:
    """States, each seen from the side of its context's mover. The last axis is the state."""

    def __init__(self, states: RoundStates, contexts: Array, rows: Array, banked: Array) -> None:
        """`rows` has face numbers as [seat, place, state], and `banked` is seat 0's lead."""
        self.states, self.contexts, self._given = states, contexts, (rows, banked)
        self.is_turned = np.array([each.mover for each in states.contexts], bool)[contexts]
        self.banked = np.where(self.is_turned, -banked, banked).astype(np.float32)
        self.faces = np.where(self.is_turned, rows[::-1], rows)  # [side, place, state]
        is_used = np.zeros(len(states.table.faces), bool)
        is_used[self.faces] = is_used[0] = True
        self.facts = states.table.facts(np.flatnonzero(is_used))
        self.rows = (is_used.cumsum() - 1)[self.faces]  # the same, as indices of `facts`
        self._counts = dict(zip(Counts._fields, self.facts[:, COUNTS].T.copy(), strict=True))

    @classmethod
    def of(cls, states: RoundStates, some: Sequence[State]) -> Self:
        contexts, first, second, banked = zip(*some, strict=True)
        lengths = np.fromiter(map(len, first + second), int)
        rows = np.zeros((len(lengths), max(lengths.max(), 1)), int)
        rows[np.arange(rows.shape[1]) < lengths[:, None]] = np.fromiter(chain(*first, *second), int)
        by_seat = rows.reshape(2, len(some), -1).transpose(0, 2, 1).copy()
        return cls(states, np.array(contexts), by_seat, np.array(banked))

    def select(self, which: Array) -> "StateBatch":
        """Return the states at these indices."""
        rows, banked = self._given
        rows = rows.take(which, axis=2)
        places = max(rows.any((0, 2)).sum(), 1)
        return StateBatch(self.states, self.contexts[which], rows[:, :places], banked[which])

    def with_contexts(self, contexts: Array) -> "StateBatch":
        """Return the same dice and scores in other contexts."""
        return StateBatch(self.states, contexts, *self._given)

    def rolled(self, count: int, shifts: Array | float = 0.5) -> "StateBatch":
        """Return an even sample of so many rolls of each state's unrolled dice, state by state.

        `shifts`, from 0 to 1, picks the sample. It can differ for each die.
        """
        rows, banked = self._given
        used = np.flatnonzero(np.bincount(rows.ravel()))
        numbers, odds = zip(*map(self.states.table.rolls, used.tolist()), strict=True)
        ends = [face + each.cumsum() / each.sum() for face, each in zip(used, odds, strict=True)]
        is_open = np.array(self.states.table.ways)[rows] > 1
        nth = is_open.reshape(-1, len(self)).cumsum(0).reshape(rows.shape) - 1
        strides = np.where(nth, STRIDES[nth % len(STRIDES)], 1 / count)
        starts = shifts * np.where(nth, 1, 1 / count)
        points = (starts[..., None] + strides[..., None] * np.arange(count)) % 1
        drawn = np.searchsorted(np.concatenate(ends), rows[..., None] + points.clip(1e-9, 1 - 1e-9))
        faces = np.concatenate(numbers)[drawn].reshape(*rows.shape[:2], -1)
        return StateBatch(self.states, self.contexts.repeat(count), faces, banked.repeat(count))

    def __len__(self) -> int:
        return len(self.contexts)

    def __getitem__(self, count: str) -> Array:
        """Return one of `Counts` for every die, as [side, place, state]."""
        found: Array = self._counts[count].take(self.rows)
        return found

    @cached_property
    def is_unrolled(self) -> Array:
        """Whether each die is yet to land."""
        found: Array = (self.facts[:, _IS_UNROLLED] > 0).take(self.rows)
        return found

    @cached_property
    def stakes(self) -> Array:
        """How far the capture of each die would move the lead. Poison's is negative."""
        stakes: Array = self["kept"] + self["prize"]
        return stakes

    @cached_property
    def lead(self) -> Array:
        """The mover's lead as the dice lie, in half points."""
        own, theirs = self["kept"].sum(1)
        lead: Array = self.banked + own - theirs
        return lead

    def ways_to_fall(self) -> Array:
        """Return how many ways each state's unrolled dice can fall."""
        ways: Array = np.array(self.states.table.ways, float)[self.faces].prod((0, 1))
        return ways

    def known_results(self) -> Array:
        """Return the mover's chance where no move can change it, and otherwise NaN."""
        passes = np.array([each.position.passes for each in self.states.contexts])[self.contexts]
        is_over = (self.rows[:, 0] == 0).any(0) | (passes >= 2)
        may_change = self["may_change"] > 0
        gains, losses = np.maximum(self.stakes, 0).sum(1), np.minimum(self.stakes, 0).sum(1)
        is_certain = (self.lead > gains[0] - losses[1]) | (self.lead < losses[0] - gains[1])
        is_known = is_over | (is_certain & ~may_change.any((0, 1)))
        results = np.where(is_known, (np.sign(self.lead) + 1) / 2, np.nan).astype(float)
        if self.states.table.is_scored:
            for at in np.flatnonzero(
                is_over & (may_change & self.is_unrolled).any((0, 1))
            ).tolist():
                results[at] = self._final_chance(at)
        return results

    def _final_chance(self, at: int) -> float:
        """Return the mover's chance in a round that is over but for rolls that affect the score."""
        leads = {int(self.banked[at]): 1.0}
        for sign, row in zip((1, -1), self.faces[:, :, at].tolist(), strict=True):
            for face in filter(None, row):
                before, leads = leads, {}
                for score, odds in _kept_scores(self.states.table.faces[face]):
                    for lead, its in before.items():
                        total = lead + sign * score
                        leads[total] = leads.get(total, 0) + odds * its
        return sum(odds if lead > 0 else odds / 2 for lead, odds in leads.items() if lead >= 0)

    def for_first_seat(self, chances: Array) -> Array:
        """Return the movers' chances as seat 0's, or the other way round."""
        return np.where(self.is_turned, 1 - chances, chances)


@lru_cache(maxsize=1024)
def _kept_scores(face: Face) -> list[tuple[int, float]]:
    """Return each score that the die can have if it is kept, with its probability."""
    scores: dict[int, float] = {}
    for die, odds in faces_of(face):
        score = die_score(die, captured=False)
        scores[score] = scores.get(score, 0) + odds
    return list(scores.items())
