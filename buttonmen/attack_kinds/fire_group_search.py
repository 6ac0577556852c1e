"""Finding the groups that add up once they are given help.

Help has two limits: it must fit in the group's headroom, and a die cannot both attack and give.
Each limit alone has a table of the totals from which a goal is still in reach. The search keeps
only the totals that both tables allow, and remembers any that still lead nowhere.

Sets of totals are bits, as in `totals`. Here a total starts at minus its goal and must come to 0,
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


class FireGroupSearch:
    """Groups of two or more: one of `leads`, which count as they lie, with any of `dice`."""

    def __init__(
        self,
        leads: Sequence[PlacedDice],
        dice: PlacedDice,
        donors: PlacedDice,
        goals: Collection[int],
    ) -> None:
        self.leads, self.donors, self.goals = leads, donors, goals
        # The two limits meet only in the donors, which go last so that dead ends are short.
        # Dice with the most shares go first, so that each dead end rules out many totals.
        self.dice = sorted(dice, key=lambda die: (bool(die.traits.gifts), -len(die.traits.shares)))
        self.zero = bit_for_zero([piece.traits.shares for piece in dice]) + max(goals, default=0)
        self.wanted = 1 << self.zero
        self.most_help = _max_useful_help(dice, goals)
        self.bystanders = self._helps(
            *(donor.traits.gifts for donor in non_attacking_donors(donors, dice))
        )
        self.by_gifts = self._table_by_gifts()
        self.by_room = self._table_by_room()
        self.dead: dict[_SearchState, TotalsByHeadroom] = defaultdict(lambda: defaultdict(int))

    def __iter__(self) -> Iterator[GroupWithGoals]:
        for lead in self.leads:
            start = _SearchState(0, 2 - len(lead), self.bystanders)
            yield from self._search(start, lead, self._made_by(lead), headroom(lead))

    def _search(
        self, at: _SearchState, group: PlacedDice, made: int, room: int
    ) -> Generator[GroupWithGoals, None, bool]:
        """Returns whether it came to any group that can attack."""
        if not (made := self._hopeful(at, made, room)):
            return False
        if at.seen < len(self.dice):
            piece = self.dice[at.seen]
            joined = _SearchState(at.seen + 1, max(0, at.wanting - 1), at.helps)
            onward = add_to_totals(made, piece.traits.shares), room + headroom([piece])
            found = yield from self._search(joined, [*group, piece], *onward)
            passed_over = _SearchState(at.seen + 1, at.wanting, self._passing(piece, at.helps))
            found |= yield from self._search(passed_over, group, made, room)
        else:
            found = True  # with no dice left, the two tables together are exact
            yield group, self._helped_to(group)
        if not found:
            self.dead[at][room] |= made
        return found

    def _hopeful(self, at: _SearchState, made: int, room: int) -> int:
        if at.wanting > len(self.dice) - at.seen:
            return 0
        fitting = [each for need, each in self.by_room[at.seen].items() if need <= room]
        dead = [each for had, each in self.dead[at].items() if had >= room]
        return (
            made
            & subtract_from_totals(self.by_gifts[at.seen], at.helps)
            & _union(fitting)
            & ~_union(dead)
        )

    def _table_by_gifts(self) -> list[int]:
        """Row i: the totals that dice[i:] can bring to 0, if headroom is no object."""
        table = [self.wanted]
        for piece in reversed(self.dice):
            table.append(
                subtract_from_totals(table[-1], piece.traits.shares)
                | subtract_from_totals(table[-1], _help_amounts(piece))
            )
        return table[::-1]

    def _table_by_room(self) -> list[TotalsByHeadroom]:
        """Row i: the same, by the headroom they need, if a die could both attack and give."""
        candidates = list(self._candidates())
        helps = self._helps(*(donor.traits.gifts for donor in self.donors))
        table = [
            _by_least_headroom({help: self.wanted >> help for help in helps}, candidates.pop())
        ]
        for piece in reversed(self.dice):
            row, room = defaultdict(int, table[-1]), headroom([piece])
            for need, made in table[-1].items():
                row[max(0, need - room)] |= subtract_from_totals(made, piece.traits.shares)
            table.append(_by_least_headroom(row, candidates.pop()))
        return table[::-1]

    def _candidates(self) -> Iterator[int]:
        """For each row, the totals that the dice before it can make and that gifts could finish."""
        made, helps = _union([self._made_by(lead) for lead in self.leads]), self.bystanders
        for piece, hopeful in zip(self.dice, self.by_gifts, strict=False):
            yield made & subtract_from_totals(hopeful, helps)
            made |= add_to_totals(made, piece.traits.shares)
            helps = self._passing(piece, helps)
        yield made

    def _made_by(self, lead: PlacedDice) -> int:
        given = sum(piece.die.value for piece in lead)
        return sum(1 << self.zero + given - goal for goal in self.goals)

    def _helped_to(self, group: PlacedDice) -> list[int]:
        shares = [piece.traits.shares for piece in group]
        helped = totals([*shares, possible_help(self.donors, group)])
        return list(set(self.goals).intersection(helped).difference(totals(shares)))

    def _passing(self, piece: PlacedDie, helps: tuple[int, ...]) -> tuple[int, ...]:
        return self._helps(helps, piece.traits.gifts) if piece.traits.gifts else helps

    def _helps(self, *gifts: Addends) -> tuple[int, ...]:
        return tuple(totals(gifts, self.most_help))


def _max_useful_help(dice: PlacedDice, goals: Collection[int]) -> int:
    """A group that takes more has a die subtracting, and would need less if that die added.

    The margin keeps that lesser amount clear of the small ones, which a Joker cannot give.
    """
    deepest = -min([0, *(piece.traits.shares[0] for piece in dice)])
    return max([2 * deepest + wildcard.SIZE, *goals])


def _help_amounts(piece: PlacedDie) -> Addends:
    return piece.traits.gifts or (0,)


def _union(sets: Sequence[int]) -> int:
    return reduce(or_, sets, 0)


def _by_least_headroom(row: TotalsByHeadroom, candidates: int) -> TotalsByHeadroom:
    """Each of the candidates only under the least headroom that it needs."""
    kept = {}
    for need, made in sorted(row.items()):
        if new := made & candidates:
            kept[need] = new
            candidates ^= new
    return kept
