"""The last step of every change to a game: save it, and tell whoever needs to know."""

from django.utils import timezone

from accounts.models import Player
from games import signals
from games.models import Game, Seat
from games.play.broadcast import announce, announce_to_seat_player
from infra import prepared

_GAME_FIELDS = (
    *("status", "ending", "rated", "stored_position"),
    *("version", "changed_at", "changed_second"),
)
_SEAT_FIELDS = (
    *("player", "taken", "stored_buttons", "draws_button", "secret_choice"),
    *("awaited_since", "deadline", "has_moved", "has_left", "seen_version"),
    *("secret_yes_at", "forfeited", "result"),
)


def save_change(game: Game, *, in_lobby: bool = False, actor: Player | None = None) -> None:
    """Store a locked game, already at its new version, with its seats.

    `in_lobby` says that it was or is on the list of open games.
    """
    seats = game.all_seats
    game.changed_at = timezone.now()
    game.take_next_second()
    prepared.update({game: _GAME_FIELDS, **dict.fromkeys(seats, _SEAT_FIELDS)})

    if newly_awaited := [seat for seat in seats if seat.awaited_since == game.version]:
        signals.seats_awaited.send(Game, game=game, seats=newly_awaited, actor=actor)
    if game.is_over:
        signals.game_ended.send(Game, game=game, seats=seats, actor=actor)
    announce(game, in_lobby=in_lobby)


def save_seat_secretly(seat: Seat) -> None:
    """Store one seat of a locked game, and tell only its player.

    The game keeps its version and its times, so nobody else can tell that anything happened.
    """
    prepared.update({seat: _SEAT_FIELDS})
    announce_to_seat_player(seat)
