"""Taking turns: attack, pass or surrender."""

from collections.abc import Iterator

from msgspec.structs import replace

from buttonmen.actions import Action, Attack, Pass, Surrender
from buttonmen.attacks.legal import attacks, judge, must_attack
from buttonmen.attacks.resolve import resolve
from buttonmen.chance import Chance
from buttonmen.errors import IllegalMove
from buttonmen.events import Event, Passed, Surrendered
from buttonmen.formats import format_of
from buttonmen.phases import rounds
from buttonmen.position import Phase, Position, Seat


def begin(position: Position, first: int) -> Position:
    for seat in range(len(position.seats)):
        if seat != first:
            position = _recovered(position, seat)
    return replace(position, phase=Phase.ATTACK, to_act=(first,))


def moves(position: Position, seat: int) -> Iterator[Action]:
    yield from attacks(*_facing(position, seat))
    if can_pass(position, seat):
        yield Pass()


def can_pass(position: Position, seat: int) -> bool:
    return not must_attack(*_facing(position, seat))


def act(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    form = format_of(position.rules)
    match action:
        case Attack():
            kind = judge(*_facing(position, seat), action)
            position = resolve(position, seat, form.foe(position, seat), action, kind, chance, log)
            passes = 0
        case Pass():
            if not can_pass(position, seat):
                raise IllegalMove("You have an attack, so you cannot pass.")
            log.append(Passed(seat))
            passes = position.passes + 1
        case Surrender():
            log.append(Surrendered(seat))
            return rounds.end(position, form.surrendered(position, seat), log)
        case _:
            raise IllegalMove("The round has begun: attack, pass or surrender.")
    position = replace(_recovered(position, seat), passes=passes)
    if verdict := form.verdict(position):
        return rounds.end(position, verdict, log)
    return replace(position, to_act=(form.next_seat(position, seat),))


def _facing(position: Position, seat: int) -> tuple[Seat, Seat]:
    return position.seats[seat], position.seats[format_of(position.rules).foe(position, seat)]


def _recovered(position: Position, seat: int) -> Position:
    """The position with none of this seat's dice dizzy."""
    dice = position.seats[seat].dice
    if not any(die.dizzy for die in dice):
        return position
    return position.with_dice(seat, tuple(replace(die, dizzy=False) for die in dice))
