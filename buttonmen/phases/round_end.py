"""Ending a round, and then starting the next or ending the game."""

from msgspec.structs import replace

from buttonmen.events import Event, GameEnded, RoundEnded
from buttonmen.formats import format_of
from buttonmen.formats.base import Verdict
from buttonmen.position import Phase, Position, Seat


def end(position: Position, verdict: Verdict, log: list[Event]) -> Position:
    """Log and count the round's result, then end the game or set up the next round."""
    form = format_of(position.rules)
    log.extend(verdict.why)
    log.append(_round_ended(position, verdict))
    position = replace(
        position,
        wins=form.tally(position, verdict),
        draws=position.draws + (verdict.winner is None),
        last_scores=verdict.scores,
    )
    if result := form.result(position, verdict):
        log.extend(result.why)
        return game_over(position, result.winner, log)
    return _next_round(position, verdict)


def _round_ended(position: Position, verdict: Verdict) -> RoundEnded:
    """Return the event of the round's result, with the dice that make up any scores."""
    scored = position.seats if verdict.scores else ()
    return RoundEnded(
        position.round,
        position.members(verdict.winner),
        verdict.scores,
        kept=tuple([seat.dice for seat in scored]),
        captured=tuple([seat.captured for seat in scored]),
    )


def game_over(
    position: Position, winner: int | None, log: list[Event], forfeit: bool = False
) -> Position:
    """End the game. The dice stay as they fell, for the players to look at."""
    log.append(GameEnded(position.members(winner), position.wins, winner, forfeit))
    return replace(position, phase=Phase.OVER, to_act=(), winner=winner)


def _specials_reset(seat: Seat) -> Seat:
    """Return the seat without what specials and icons have done for just this round."""
    if seat.icon_answered or seat.guarded is not None:
        seat = replace(seat, icon_answered=False, guarded=None)
    if seat.special_used or seat.removed or seat.trick:
        return replace(seat, special_used=False, removed=(), added=(), trick="")
    return seat


def _next_round(position: Position, verdict: Verdict) -> Position:
    """Return the position reset for the next round, with this round's losers noted."""
    form, winner = format_of(position.rules), verdict.winner
    beaten = (n for n, seat in enumerate(position.seats) if seat.team not in (winner, None))
    return replace(
        position,
        seats=tuple(form.cleared(_specials_reset(seat), verdict) for seat in position.seats),
        phase=Phase.NEW_ROUND,
        to_act=(),
        round=position.round + 1,
        losers=() if winner is None else tuple(beaten),
        initiative=None,
        ring=position.ring if len(position.seats) == 2 else (),
        passes=0,
        turns=0,
    )
