"""Find the opponents of a player who are past their deadline."""

from datetime import datetime

from accounts.models import Player
from games.models import Game, Seat


def overdue_rivals(game: Game, player: Player, by: datetime) -> list[Seat]:
    """Return the opposing seats that were due to move by that time, and still have not.

    The player may claim against them, once they are not late themselves. A referee and a player
    who has left have no such opponents, and neither has anyone under a strict clock.
    """
    teams = {seat.team for seat in game.seats_of(player) if not seat.has_left} - {None}
    if game.strict_clock or not teams or game.hides_clocks_from(player):
        return []
    others = (seat for seat in game.all_seats if seat.player_id != player.pk)
    return [
        seat for seat in others if seat.team not in teams and seat.deadline and seat.deadline <= by
    ]
