"""Going on with a round that was paused for questions."""

from buttonmen.actions import Action, Attack
from buttonmen.events import Event
from buttonmen.phases import asking, initiative, mid_round
from buttonmen.phases.turns import Turn
from buttonmen.position import Position
from buttonmen.randomness import Chance


def answer(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    """Apply an answer, and go on with the round if it was the last."""
    position = mid_round.ask_next(asking.answer(position, seat, action, chance, log))
    return position if position.to_act else go_on(position, chance, log)


def go_on(position: Position, chance: Chance, log: list[Event]) -> Position:
    """End the pause, and finish whatever it interrupted: a Trip, or the opening of the round."""
    pause, position = position.pause, mid_round.unpaused(position)
    if pause and (trip := pause.trip):
        position = Turn(position, trip.seat).finish_trip(trip, chance, log)
        return mid_round.after_move(position, trip.seat, Attack((trip.attacker,), (trip.target,)))
    if position.initiative is None:
        return initiative.decide(position, position.to_act, chance, log)
    return position
