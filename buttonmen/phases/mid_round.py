"""Pausing a round for questions, which the seats that have one answer one at a time.

`Position.pause` records how play goes on. Once nobody is left to act, `resuming` carries that out.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Attack
from buttonmen.phases import asking
from buttonmen.position import Pause, Phase, Position
from buttonmen.questions import Asker


def after_move(position: Position, seat: int, action: Action | None) -> Position:
    """Return the position that a move left, paused if it leaves somebody a question.

    `action` is the move if it was the seat's turn, and None if the turn goes on.
    """
    if position.round_is_over or not any(map(asking.may_be_asked, position.seats)):
        return position
    if position.pause:  # in the middle of a Trip
        return paused(position, position.pause, order.AFTER_ANY_ROLL)
    mover = None if action is None else seat
    pause = Pause(position.phase, position.to_act, mover, isinstance(action, Attack))
    return paused(position, pause, order.AFTER_ANY_ROLL)


def paused(position: Position, pause: Pause, askers: Sequence[Asker]) -> Position:
    """Return the position paused for these askers and the mover's, or as it is if none asks."""
    asked = replace(position, pause=pause)
    for number, seat in enumerate(position.seats):
        if asking.may_be_asked(seat):
            own = order.AFTER_TURN if number == pause.mover else ()
            asked = asking.ask(asked, number, (*askers, *own))
    return ask_next(asked) if any(seat.asked for seat in asked.seats) else position


def ask_next(position: Position) -> Position:
    """Await the next seat that still has a question, the mover last, or else nobody."""
    mover = position.pause and position.pause.mover
    for number in sorted(range(len(position.seats)), key=lambda number: number == mover):
        if names := position.seats[number].asked:
            position = asking.ask(position, number, [order.ASKERS[name] for name in names])
            if position.seats[number].asked:
                return replace(position, phase=Phase.MID_ROUND, to_act=(number,))
    return replace(position, phase=Phase.MID_ROUND, to_act=())


def unpaused(position: Position) -> Position:
    """Return the position with the phase and the seats to act that its pause records."""
    if position.pause is None:
        return position
    return replace(position, phase=position.pause.phase, to_act=position.pause.to_act, pause=None)
