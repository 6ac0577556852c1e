"""The reminders of waiting games that a daily digest lists besides its own notices."""

from accounts.models import Player
from games.models import Game, Seat
from notifications.models import Notice


def reminders(player: Player) -> list[Notice]:
    """Return an unsaved notice for each game that waits on the player, mailed before or not."""
    awaited = Seat.objects.filter(player=player, awaited_since__isnull=False)
    games = Game.objects.filter(pk__in=awaited.values("game")).with_seats()
    return [
        Notice(
            player=player,
            kind=Notice.Kind.TURN if game.has_started else Notice.Kind.CHALLENGE,
            game=game,
            seat=seat,
            version=seat.awaited_since,
            created_at=game.changed_at,
        )
        for game in games
        for seat in game.seats_of(player)
        if seat.awaited_since is not None
    ]
