"""Taking turns: attack, pass, surrender, or whatever else a skill allows."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Attack, Pass, Surrender
from buttonmen.attacks.bout import Bout
from buttonmen.attacks.finishing import finishings, leaves_anything_unsaid
from buttonmen.attacks.judge import judge
from buttonmen.attacks.resolve import resolve, sides
from buttonmen.chance import Chance
from buttonmen.errors import IllegalMove
from buttonmen.events import Event, Passed, Surrendered
from buttonmen.formats import format_of
from buttonmen.phases import rounds
from buttonmen.position import Phase, Position


def begin(position: Position, first: int) -> Position:
    for seat in range(len(position.seats)):
        if seat != first:
            position = _recovered(position, seat)
    return replace(position, phase=Phase.ATTACK, to_act=(first,))


def bout_of(position: Position, seat: int) -> Bout:
    foe = format_of(position.rules).foe(position, seat)
    return Bout(position.seats[seat], position.seats[foe])


def moves(position: Position, seat: int) -> Iterator[Action]:
    bout = bout_of(position, seat)
    attacks = bout.attacks()
    if leaves_anything_unsaid(bout):
        attacks = (form for attack in attacks for form in finishings(bout, attack))
    return chain(attacks, other_moves(bout))


def other_moves(bout: Bout) -> Iterator[Action]:
    """What the player may do besides attack."""
    for manoeuvre in order.MANOEUVRES:
        yield from manoeuvre.moves(bout.seat.dice, bout.foe.dice)
    if not bout.must_attack():
        yield Pass()


def act(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    form = format_of(position.rules)
    if isinstance(action, Surrender):
        log.append(Surrendered(seat))
        return rounds.end(position, form.surrendered(position, seat), log)
    if isinstance(action, Pass):
        position, again = _passed(position, seat, log), False
    else:
        position, again = _fought(position, seat, action, chance, log)
    position = _recovered(position, seat)
    if verdict := form.verdict(position):
        return rounds.end(position, verdict, log)
    return replace(position, to_act=(seat if again else form.next_seat(position, seat),))


def _passed(position: Position, seat: int, log: list[Event]) -> Position:
    if bout_of(position, seat).must_attack():
        raise IllegalMove("You have an attack, so you cannot pass.")
    log.append(Passed(seat))
    return replace(position, passes=position.passes + 1)


def _fought(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> tuple[Position, bool]:
    """The position after an attack or a manoeuvre, and whether it earned an extra turn."""
    foe = format_of(position.rules).foe(position, seat)
    own, theirs = sides((seat, position.seats[seat]), (foe, position.seats[foe]), chance, log)
    again = False
    if isinstance(action, Attack):
        again = resolve(own, theirs, action, judge(Bout(own.seat, theirs.seat), action))
    else:
        made = next((each for each in order.MANOEUVRES if isinstance(action, each.action)), None)
        if made is None:
            raise IllegalMove("The round has begun: attack, pass or surrender.")
        made.make(own, theirs, action)
    position = position.with_seat(seat, own.seated()).with_seat(foe, theirs.seated())
    return replace(position, passes=0), again


def _recovered(position: Position, seat: int) -> Position:
    """The position with none of this seat's dice dizzy."""
    dice = position.seats[seat].dice
    if not any(die.dizzy for die in dice):
        return position
    return position.with_dice(seat, tuple(replace(die, dizzy=False) for die in dice))
