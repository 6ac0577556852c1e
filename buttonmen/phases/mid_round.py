"""Questions that interrupt a round.

A move is played to its end first. `Position.pause` then records how play goes on, and the seats
that have a question answer one at a time.
"""

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Attack
from buttonmen.events import Event
from buttonmen.phases import asking
from buttonmen.position import Pause, Phase, Position
from buttonmen.randomness import Chance


def after_turn(position: Position, mover: int, action: Action) -> Position:
    """Return the position that a turn left, paused if the mover has a question to answer."""
    if position.initiative is None or not position.to_act:  # the round is over
        return position
    if not asking.may_be_asked(position.seats[mover]):
        return position
    pause = Pause(position.phase, position.to_act, mover, isinstance(action, Attack))
    return _ask_next(asking.ask(replace(position, pause=pause), mover, order.AFTER_TURN))


def answer(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    """Apply an answer, and go on with the round if it was the last."""
    return _ask_next(asking.answer(position, seat, action, chance, log))


def resumed(position: Position) -> Position:
    """Return the position as play goes on from it, passing over any question that is open."""
    if position.pause is None:
        return position
    return replace(position, phase=position.pause.phase, to_act=position.pause.to_act, pause=None)


def paused_again(position: Position, pause: Pause) -> Position:
    """Return to the questions that a resignation interrupted, if the round goes on."""
    if position.initiative is None or not position.to_act:
        seats = tuple(replace(seat, asked=(), answered=0) for seat in position.seats)
        return replace(position, seats=seats)
    return _ask_next(
        replace(position, pause=replace(pause, phase=position.phase, to_act=position.to_act))
    )


def _ask_next(position: Position) -> Position:
    """Await the first seat that still has a question or, if none has, go on with the round."""
    for number, seat in enumerate(position.seats):
        if seat.asked:
            position = asking.ask(position, number, [order.ASKERS[name] for name in seat.asked])
            if position.seats[number].asked:
                return replace(position, phase=Phase.MID_ROUND, to_act=(number,))
    return resumed(position)
