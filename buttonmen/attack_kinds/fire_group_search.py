"""Searching for Skill attacks by several dice that add up only with Fire help.

Help has two limits: it must fit in the group's headroom, and a die cannot both attack and give.
Each limit alone has a table of the totals from which a goal is still in reach. The search keeps
only the totals that both tables allow, and remembers any that still lead nowhere.

Sets of totals are bits, as in `subset_sums`. A total starts at minus its goal and must come to 0,
so that the two tables cannot each allow it for the sake of a different goal.
"""

from collections import defaultdict
from collections.abc import Collection, Generator, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from buttonmen import wildcard
from buttonmen.attack_kinds.base import PlacedDice, PlacedDie
from buttonmen.attack_kinds.fire_help import headroom, non_attacking_donors, possible_help
from buttonmen.attack_kinds.subset_sums import (
    Addends,
    add_to_totals,
    bit_for_zero,
    subtract_from_totals,
    totals,
)

GroupWithGoals = tuple[
    PlacedDice, Sequence[int]
]  # a group, and the goals that it makes only with help
TotalsByHeadroom = dict[int, int]  # sets of totals, by an amount of headroom


class _SearchState(NamedTuple):
    seen: int  # how many dice have joined the group or been passed over
    wanting: int  # how many more must join
    helps: tuple[int, ...]  # the amounts that the dice passed over can give
    lacking: bool  # one of the dice of `any_of` has yet to join


class FireGroupSearch:
    """Iterates over the groups of two or more dice that reach a goal with Fire help.

    A group is one of `leads`, whose dice count at their full value, with any of `dice`.
    If `any_of` has dice, each group has one of them.
    """

    def __init__(
        self,
        leads: Sequence[PlacedDice],
        dice: PlacedDice,
        donors: PlacedDice,
        goals: Collection[int],
        any_of: PlacedDice = (),
    ) -> None:
        self.leads, self.donors, self.goals, self.any_of = leads, donors, goals, any_of
        # The two limits meet only in the donors, which go last so that dead ends are short.
        # Dice with the most addends go first, so that each dead end rules out many totals.
        self.dice = sorted(
            dice, key=lambda die: (bool(die.traits.help_amounts), -len(die.traits.addends))
        )
        self.zero = bit_for_zero([placed.traits.addends for placed in dice]) + max(goals, default=0)
        self.wanted = 1 << self.zero
        self.most_help = _max_useful_help(dice, goals)
        self.bystanders = self._helps(
            *(donor.traits.help_amounts for donor in non_attacking_donors(donors, dice))
        )
        self.by_help = self._table_by_help()
        self.by_room = self._table_by_room()
        self.dead: dict[_SearchState, TotalsByHeadroom] = defaultdict(lambda: defaultdict(int))

    def __iter__(self) -> Iterator[GroupWithGoals]:
        for lead in self.leads:
            lacking = bool(self.any_of) and not any(placed in self.any_of for placed in lead)
            start = _SearchState(0, 2 - len(lead), self.bystanders, lacking)
            yield from self._search(start, lead, self._made_by(lead), headroom(lead))

    def _search(
        self, at: _SearchState, group: PlacedDice, made: int, room: int
    ) -> Generator[GroupWithGoals, None, bool]:
        """Yield the groups that extend `group`, and return True if there was any."""
        if not (made := self._hopeful(at, made, room)):
            return False
        if at.seen < len(self.dice):
            placed = self.dice[at.seen]
            lacking = at.lacking and placed not in self.any_of
            joined = _SearchState(at.seen + 1, max(0, at.wanting - 1), at.helps, lacking)
            onward = add_to_totals(made, placed.traits.addends), room + headroom([placed])
            found = yield from self._search(joined, [*group, placed], *onward)
            passed_over = at._replace(seen=at.seen + 1, helps=self._passing(placed, at.helps))
            found |= yield from self._search(passed_over, group, made, room)
        else:
            found = True  # with no dice left, the two tables together are exact
            yield group, self._helped_to(group)
        if not found:
            self.dead[at][room] |= made
        return found

    def _hopeful(self, at: _SearchState, made: int, room: int) -> int:
        """Return the totals in `made` from which a goal may still be reached."""
        if max(at.wanting, at.lacking) > len(self.dice) - at.seen:
            return 0
        fitting = [each for need, each in self.by_room[at.seen].items() if need <= room]
        dead = [each for had, each in self.dead[at].items() if had >= room]
        return (
            made
            & subtract_from_totals(self.by_help[at.seen], at.helps)
            & _union(fitting)
            & ~_union(dead)
        )

    def _table_by_help(self) -> list[int]:
        """Return, for each i, the totals that dice[i:] can bring to 0, ignoring headroom."""
        table = [self.wanted]
        for placed in reversed(self.dice):
            table.append(
                subtract_from_totals(table[-1], placed.traits.addends)
                | subtract_from_totals(table[-1], _help_amounts(placed))
            )
        return table[::-1]

    def _table_by_room(self) -> list[TotalsByHeadroom]:
        """Return, for each i, those totals by the headroom that they need.

        It ignores that a die cannot both attack and help.
        """
        candidates = list(self._candidates())
        helps = self._helps(*(donor.traits.help_amounts for donor in self.donors))
        table = [
            _by_least_headroom({help: self.wanted >> help for help in helps}, candidates.pop())
        ]
        for placed in reversed(self.dice):
            row, room = defaultdict(int, table[-1]), headroom([placed])
            for need, made in table[-1].items():
                row[max(0, need - room)] |= subtract_from_totals(made, placed.traits.addends)
            table.append(_by_least_headroom(row, candidates.pop()))
        return table[::-1]

    def _candidates(self) -> Iterator[int]:
        """Yield, for each row, the totals that earlier dice can make and that help could finish."""
        made, helps = _union([self._made_by(lead) for lead in self.leads]), self.bystanders
        for placed, hopeful in zip(self.dice, self.by_help, strict=False):
            yield made & subtract_from_totals(hopeful, helps)
            made |= add_to_totals(made, placed.traits.addends)
            helps = self._passing(placed, helps)
        yield made

    def _made_by(self, lead: PlacedDice) -> int:
        """Return the set of starting totals: the lead's value minus each goal."""
        given = sum(placed.value for placed in lead)
        return sum(1 << self.zero + given - goal for goal in self.goals)

    def _helped_to(self, group: PlacedDice) -> list[int]:
        """Return the goals that the group makes with Fire help, but not without it."""
        addends = [placed.traits.addends for placed in group]
        helped = totals([*addends, possible_help(self.donors, group)])
        return list(set(self.goals).intersection(helped).difference(totals(addends)))

    def _passing(self, placed: PlacedDie, helps: tuple[int, ...]) -> tuple[int, ...]:
        """Return the possible amounts of help once this die is left out of the group."""
        return (
            self._helps(helps, placed.traits.help_amounts) if placed.traits.help_amounts else helps
        )

    def _helps(self, *help_amounts: Addends) -> tuple[int, ...]:
        """Return every useful total of help that these donors' amounts can make."""
        return tuple(totals(help_amounts, self.most_help))


def _max_useful_help(dice: PlacedDice, goals: Collection[int]) -> int:
    """Return an upper bound on the help that is worth trying.

    A group that takes more has a die subtracting, and would need less if that die added. The margin
    keeps that lesser amount clear of the small ones, which a Joker cannot give.
    """
    deepest = -min([0, *(placed.traits.addends[0] for placed in dice)])
    return max([2 * deepest + wildcard.SIZE, *goals])


def _help_amounts(placed: PlacedDie) -> Addends:
    return placed.traits.help_amounts or (0,)


def _union(sets: Sequence[int]) -> int:
    return reduce(or_, sets, 0)


def _by_least_headroom(row: TotalsByHeadroom, candidates: int) -> TotalsByHeadroom:
    """Return the row with each candidate total only under the least headroom that it needs."""
    kept = {}
    for need, made in sorted(row.items()):
        if new := made & candidates:
            kept[need] = new
            candidates ^= new
    return kept
