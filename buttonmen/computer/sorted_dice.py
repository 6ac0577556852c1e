"""Sorting a position's dice, so that an analysis does not depend on the order that they lie in."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from buttonmen.actions import Action, Attack, Focus, TakeChance, Teleport
from buttonmen.dice import Die, Row
from buttonmen.phases.asking import offers
from buttonmen.position import Position
from buttonmen.skills.mad import MAD
from buttonmen.skills.mood import MOOD
from buttonmen.skills.turbo import TURBO


def sorted_row(row: Row) -> Row:
    return tuple(sorted(row, key=_sort_key))


def without_idle_swings(*rows: Row) -> Sequence[Row]:
    """Return the rows with no swing letters or options, unless a skill among them uses those.

    Then the same dice get the same chances, whether or not somebody typed their letters.
    """
    if any(skill.on(die) for row in rows for die in row for skill in (MAD, MOOD, TURBO)):
        return rows
    return [tuple(replace(die, letters=(), options=()) for die in row) for row in rows]


def _sort_key(die: Die) -> tuple[int, tuple[int, ...], str, int, str]:
    """Put the largest first. Swing letters come last, since a typed die may lack them."""
    return -die.size, die.sides, die.skills, die.value, repr(die)


class SortedDuel:
    """A position with both rows sorted, and the translation of one seat's moves to and from it.

    A position is left as it is if it has more than two seats, or anything refers to a die's place.
    """

    def __init__(self, position: Position, seat: int) -> None:
        self.position = position
        self._places: list[list[int]] = []  # for the seat and its opponent: where each die was
        is_guarded = any(each.guarded for each in position.seats)
        if len(position.seats) > 2 or position.pause or is_guarded or offers(position, seat):
            return
        for number in (seat, 1 - seat):
            dice = position.seats[number].dice
            self._places.append(sorted(range(len(dice)), key=[*map(_sort_key, dice)].__getitem__))
            self.position = self.position.with_dice(number, sorted_row(dice))

    def to_sorted(self, move: Action) -> Action:
        """Return a move of the original position as a move of the sorted one."""
        inverses = [sorted(range(len(row)), key=row.__getitem__) for row in self._places]
        return _with_places(move, *inverses) if inverses else move

    def to_original(self, move: Action) -> Action:
        """Return a move of the sorted position as a move of the original one."""
        return _with_places(move, *self._places) if self._places else move


def _with_places(move: Action, own: Sequence[int], theirs: Sequence[int]) -> Action:
    """Return the move with each place replaced by its entry in `own` or `theirs`."""

    def moved(by_place: Mapping[int, int]) -> dict[int, int]:
        return dict(sorted((own[at], n) for at, n in by_place.items()))

    match move:
        case Attack():
            attackers = [own[at] for at in move.attackers]
            targets = [theirs[at] for at in move.targets]
            if len(attackers) == len(targets):  # each attacker keeps its own target
                targets = [target for _, target in sorted(zip(attackers, targets, strict=True))]
            else:
                targets.sort()
            return replace(
                move,
                attackers=tuple(sorted(attackers)),
                targets=tuple(targets),
                fire=moved(move.fire),
                turbo=moved(move.turbo),
            )
        case Teleport():
            return replace(move, die=own[move.die], target=theirs[move.target])
        case Focus():
            return Focus(moved(move.values))
        case TakeChance():
            return TakeChance(own[move.die])
        case _:
            return move


def dice_used(position: Position, seat: int, move: Action) -> object:
    """Return a key that is equal for a duel's moves that use equal dice, in any kind of attack."""
    if len(position.seats) > 2 or not isinstance(move, Attack | Teleport | Focus | TakeChance):
        return move
    rows = (position.seats[number].dice for number in (seat, 1 - seat))
    alike = _with_places(move, *([row.index(die) for die in row] for row in rows))
    return replace(alike, kind=None, defender=None) if isinstance(alike, Attack) else alike
