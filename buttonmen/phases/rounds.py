"""From the end of one round to the start of the next, or to the end of the game."""

from msgspec.structs import replace

from buttonmen.events import Event, GameEnded, RoundEnded
from buttonmen.formats.format import Verdict
from buttonmen.position import Phase, Position

LAST_ROUND = 200


def end(position: Position, verdict: Verdict, log: list[Event]) -> Position:
    winner = verdict.winner
    log.append(RoundEnded(position.round, position.members(winner), verdict.scores))
    position = replace(
        position,
        wins=tuple(wins + (team == winner) for team, wins in enumerate(position.wins)),
        draws=position.draws + (winner is None),
        last_scores=verdict.scores,
    )
    if winner is not None and position.wins[winner] >= position.rules.wins_needed[winner]:
        return _game_over(position, winner, log)
    if position.round >= LAST_ROUND:
        return _game_over(position, None, log)
    return _next_round(position, winner)


def _game_over(position: Position, winner: int | None, log: list[Event]) -> Position:
    """The dice stay as they fell, for the players to look at."""
    log.append(GameEnded(position.members(winner), position.wins, winner))
    return replace(position, phase=Phase.OVER, to_act=(), winner=winner)


def _next_round(position: Position, winner: int | None) -> Position:
    beaten = (n for n, seat in enumerate(position.seats) if seat.team not in (winner, None))
    return replace(
        position,
        seats=tuple(replace(seat, dice=(), captured=(), spent=()) for seat in position.seats),
        phase=Phase.NEW_ROUND,
        to_act=(),
        round=position.round + 1,
        losers=() if winner is None else tuple(beaten),
        initiative=None,
        passes=0,
    )
