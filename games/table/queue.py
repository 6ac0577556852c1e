"""Working through the games in which it is a player's turn, the most urgent first."""

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import F

from accounts.models import Player
from games.models import Game, Seat

_SKIPPED = "skipped_turns"


def waiting_turns(player: Player) -> dict[int, int | None]:
    """Each game, with the version at which the turn began."""
    seats = Seat.objects.filter(
        player=player, awaited_since__isnull=False, game__status=Game.Status.PLAYING
    )
    urgent = seats.order_by(F("deadline").asc(nulls_last=True), "game__changed_at")
    return dict(urgent.values_list("game", "awaited_since"))


def next_game(player: Player, session: SessionBase) -> int | None:
    """None once every turn has been played or skipped."""
    skipped = session.get(_SKIPPED, [])
    turns = waiting_turns(player).items()
    return next((game for game, since in turns if [game, since] not in skipped), None)


def skip(player: Player, session: SessionBase, game_id: int) -> None:
    """Leave this turn out until the others have been seen to."""
    skipped = session.get(_SKIPPED, [])
    turns = map(list, waiting_turns(player).items())
    session[_SKIPPED] = [turn for turn in turns if turn in skipped or turn[0] == game_id]


def start_again(session: SessionBase) -> None:
    session.pop(_SKIPPED, None)
