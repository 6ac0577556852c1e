"""A move that has yet to be made: in words, and on the dice."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from buttonmen import (
    Action,
    Attack,
    Decline,
    Die,
    Focus,
    Pass,
    Position,
    Surrender,
    TakeChance,
    Teleport,
)
from buttonmen.dice import Row, changed_values
from buttonmen.english import listed
from buttonmen.narration.dice import die_name, face_name


class DiceRow(NamedTuple):
    """One seat's dice, and whether the move uses each."""

    is_near: bool
    dice: list[tuple[Die, bool]]


class ShownMove(NamedTuple):
    words: str
    lines: tuple[DiceRow, DiceRow]  # the far side's first


def show_move(position: Position, action: Action, near: int) -> ShownMove:
    """For the seat that is to act in a duel, as seen from the seat `near`."""
    mover = position.to_act[0]
    own, theirs = position.seats[mover].dice, position.seats[1 - mover].dice
    used = dict(zip((mover, 1 - mover), _places(action, own), strict=True))

    def line(seat: int) -> DiceRow:
        dice = enumerate(position.seats[seat].dice)
        return DiceRow(seat == near, [(die, place in used[seat]) for place, die in dice])

    return ShownMove(_words(action, own, theirs), (line(1 - near), line(near)))


def _places(action: Action, own: Row) -> tuple[Collection[int], Collection[int]]:
    """Among the mover's dice, and among the other side's."""
    match action:
        case Attack(attackers, targets):
            return (*attackers, *changed_values(own, action.fire)), targets
        case Teleport(die, target):
            return (die,), (target,)
        case Focus(values):
            return changed_values(own, values), ()
        case TakeChance(die):
            return (die,), ()
    return (), ()


def _words(action: Action, own: Row, theirs: Row) -> str:
    match action:
        case Attack():
            return " ".join(_attack(action, own, theirs))
        case Teleport(die, target):
            return f"Swap {_named(own, [die])} for {_named(theirs, [target])}."
        case Focus(values) if turned := changed_values(own, values):
            return f"{_turning(own, turned)} to take the initiative."
        case Focus():  # a typed position may have the lower dice already
            return "Take the initiative with the dice as they lie."
        case TakeChance(die):
            return f"Reroll {_named(own, [die])} to try for the initiative."
        case Decline():
            return "Leave the initiative where it is."
        case Surrender():
            return "Surrender the round."
        case Pass():
            return "Pass."
    raise ValueError(f"{action} is not a move in a round of a duel.")


def _attack(attack: Attack, own: Row, theirs: Row) -> Iterator[str]:
    kind = f"{attack.kind} attack" if attack.kind else "Attack"
    yield f"{kind} with {_named(own, attack.attackers)} on {_named(theirs, attack.targets)}."
    if fire := changed_values(own, attack.fire):
        yield f"{_turning(own, fire)} to help."
    for place, size in attack.turbo.items():
        yield f"Choose {size} as the next size of {_named(own, [place])}."


def _turning(row: Row, values: dict[int, int]) -> str:
    turned = (f"{_named(row, [place])} to {value}" for place, value in values.items())
    return f"Turn {listed(turned)}"


def _named(row: Row, places: Collection[int]) -> str:
    return listed(f"the {die_name(row[place])} showing {face_name(row[place])}" for place in places)
