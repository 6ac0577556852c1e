"""Resigning, which a player may do at any time. Running out of time is handled the same way."""

from msgspec.structs import replace

from buttonmen.errors import IllegalMove
from buttonmen.events import Event, Resigned
from buttonmen.formats import format_of
from buttonmen.phases import asking, mid_round, round_end, turns
from buttonmen.position import Pause, Phase, Position


def resign(position: Position, seat: int, timed_out: bool, log: list[Event]) -> Position:
    """Remove the seat from the game, and end the game if the format cannot go on without it."""
    form = format_of(position.rules)
    if not 0 <= seat < len(position.seats) or position.seats[seat].left:
        raise IllegalMove("You are not in this game.")
    log.append(Resigned(seat, timed_out))
    position = position.with_seat(seat, replace(position.seats[seat], left=True))
    if result := form.forfeit(position, seat):
        return round_end.game_over(position, result.winner, log, forfeit=True)

    gone = replace(
        position.seats[seat], dice=(), lost=(), lineup=(), secret=None, asked=(), selected=()
    )
    gone = replace(gone, added=(), chooses_last=False, early_roll=(), early_dice=())
    position = replace(position.with_seat(seat, gone), passes=0)
    if not position.phase.is_rolled:
        return asking.without_lapsed_questions(position.not_awaiting(seat))
    if position.pause:
        return _pause_again(position, position.pause, seat, log)
    return _play_on(position, seat, log)


def _pause_again(position: Position, pause: Pause, gone: int, log: list[Event]) -> Position:
    """Continue a paused round, with the questions that are still open. A Trip may be called off."""
    if position.initiative is None:
        pause = replace(pause, to_act=tuple(format_of(position.rules).contenders(position)))
        return mid_round.ask_next(replace(position, pause=pause))
    position = _play_on(mid_round.unpaused(position), gone, log)
    if position.round_is_over:
        seats = tuple(replace(seat, asked=(), answered=0) for seat in position.seats)
        return replace(position, seats=seats)
    trip = None if pause.trip and gone in (pause.trip.seat, pause.trip.defender) else pause.trip
    pause = replace(pause, phase=position.phase, to_act=position.to_act, trip=trip)
    return mid_round.ask_next(replace(position, pause=pause))


def _play_on(before: Position, gone: int, log: list[Event]) -> Position:
    """Continue the round after the seat `gone` has left it."""
    form = format_of(before.rules)
    position = form.fill_vacancies(before, log)
    if verdict := form.verdict(position):
        return round_end.end(position, verdict, log)
    if position.phase is Phase.INITIATIVE and gone in before.ring:
        first = before.facing(gone)
        return turns.begin(replace(position, initiative=first), first)
    return form.advance_turn(position, position, gone) if gone in position.to_act else position
