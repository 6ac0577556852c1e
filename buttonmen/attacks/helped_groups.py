"""Finding the groups that add up once they are given help.

Help has two limits: it must fit in the group's headroom, and a die cannot both attack and give.
Each limit alone has an exact table of the totals from which a goal is still in reach. The search
goes only where both tables allow, and remembers the few dead ends that they let through together.
Sets of totals are bits, as in `totals`.
"""

from collections import defaultdict
from collections.abc import Collection, Generator, Sequence
from typing import NamedTuple

from buttonmen.attacks.help import amounts, headroom, others
from buttonmen.attacks.kind import Piece, Pieces
from buttonmen.attacks.totals import bit_for_zero, minus, plus, totals

Found = tuple[Pieces, Sequence[int]]  # a group, and the goals that it makes only with help


class _Partial(NamedTuple):
    """All that the rest of the search needs to know of the dice so far, besides their headroom."""

    seen: int  # how many dice have joined or been passed over
    wanting: int  # how many more must join
    made: int
    helps: int  # the amounts that the dice passed over can give
    aided: int  # `made` plus `helps`


class HelpedGroups:
    def __init__(self, dice: Pieces, donors: Pieces, goals: Collection[int]) -> None:
        self.dice = sorted(dice, key=lambda piece: (bool(piece.traits.gifts), -headroom([piece])))
        self.donors, self.goals = donors, goals
        self.zero = bit_for_zero([piece.traits.shares for piece in dice])
        self.wanted = sum(1 << goal + self.zero for goal in goals)
        self.by_gifts, self.by_room = self._table_by_gifts(), self._table_by_room()
        self.dead: dict[_Partial, int] = {}  # the most headroom with which it has led nowhere

    def led_by(self, lead: Pieces) -> Generator[Found, None, bool]:
        """The groups of two or more that include `lead`, which count as they lie."""
        made = 1 << self.zero + sum(piece.die.value for piece in lead)
        helps = totals(donor.traits.gifts for donor in others(self.donors, self.dice))
        start = _Partial(0, 2 - len(lead), made, plus(1, helps), plus(made, helps))
        return self._search(start, headroom(lead), lead)

    def _search(self, at: _Partial, room: int, group: Pieces) -> Generator[Found, None, bool]:
        """Returns whether it came to any group that can attack."""
        if room <= self.dead.get(at, -1) or not self._hopeful(at, room):
            return False
        if at.seen < len(self.dice):
            piece = self.dice[at.seen]
            found = yield from self._search(
                _joined(at, piece), room + headroom([piece]), [*group, piece]
            )
            found |= yield from self._search(_passed_over(at, piece), room, group)
        else:
            reached = plus(at.made, amounts(self.donors, group)) & self.wanted
            if found := bool(reached):
                only_helped = (reached & ~at.made) >> self.zero
                yield group, [goal for goal in self.goals if only_helped >> goal & 1]
        if not found:
            self.dead[at] = room
        return found

    def _hopeful(self, at: _Partial, room: int) -> bool:
        return (
            at.wanting <= len(self.dice) - at.seen
            and bool(at.aided & self.by_gifts[at.seen])
            and any(at.made & made for need, made in self.by_room[at.seen] if need <= room)
        )

    def _table_by_gifts(self) -> list[int]:
        """Row i: the totals from which dice[i:] can reach a goal, if headroom is no object."""
        table = [self.wanted]
        for piece in reversed(self.dice):
            after = table[-1]
            table.append(minus(after, piece.traits.shares) | minus(after, _gifts(piece)))
        return table[::-1]

    def _table_by_room(self) -> list[list[tuple[int, int]]]:
        """Row i: the same, by the headroom they need, if a die could both attack and give."""
        helps = totals((donor.traits.gifts for donor in self.donors), most=headroom(self.dice))
        table = [_least({help: self.wanted >> help for help in helps})]
        for piece in reversed(self.dice):
            row, own_room = defaultdict(int, table[-1]), headroom([piece])
            for need, made in table[-1]:
                row[max(0, need - own_room)] |= minus(made, piece.traits.shares)
            table.append(_least(row))
        return table[::-1]


def _joined(at: _Partial, piece: Piece) -> _Partial:
    shares = piece.traits.shares
    return _Partial(
        at.seen + 1, max(0, at.wanting - 1), plus(at.made, shares), at.helps, plus(at.aided, shares)
    )


def _passed_over(at: _Partial, piece: Piece) -> _Partial:
    gifts = _gifts(piece)
    return _Partial(at.seen + 1, at.wanting, at.made, plus(at.helps, gifts), plus(at.aided, gifts))


def _gifts(piece: Piece) -> Sequence[int]:
    return piece.traits.gifts or (0,)


def _least(row: dict[int, int]) -> list[tuple[int, int]]:
    """Each total only under the least headroom that it needs."""
    kept, seen = [], 0
    for need, made in sorted(row.items()):
        if new := made & ~seen:
            kept.append((need, new))
            seen |= new
    return kept
