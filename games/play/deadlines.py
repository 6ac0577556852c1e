"""When a move is due."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Game, Seat

DAY = timedelta(days=1)


def pauses_for_vacation(game: Game) -> bool:
    return game.move_time is not None and game.move_time >= DAY and not game.ignores_vacation


def fresh_deadline(game: Game, seat: Seat) -> datetime | None:
    """A whole move's time, counted from now or from the end of its player's vacation."""
    if game.move_time is None or seat.is_computer:
        return None
    start = timezone.now()
    if seat.player and seat.player.vacation_until and pauses_for_vacation(game):
        start = max(start, seat.player.vacation_until)
    return start + game.move_time
