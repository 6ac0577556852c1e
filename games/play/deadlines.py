"""Work out the deadline for a move."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Game, Seat

DAY = timedelta(days=1)


def pauses_for_vacation(game: Game) -> bool:
    """Return True if this game's clock stops while a player is on vacation."""
    return game.move_time is not None and game.move_time >= DAY and not game.ignores_vacation


def fresh_deadline(game: Game, seat: Seat) -> datetime | None:
    """Return the deadline for a turn that begins now, or None if the seat has no clock.

    The time is counted from the end of the player's vacation, if the game pauses for it.
    """
    if game.move_time is None or seat.is_computer:
        return None
    start = timezone.now()
    if seat.player and seat.player.vacation_until and pauses_for_vacation(game):
        start = max(start, seat.player.vacation_until)
    return start + game.move_time
