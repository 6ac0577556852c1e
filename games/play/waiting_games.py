"""Working through the games in which it is a player's turn, the most urgent first."""

from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Count, F, QuerySet, Subquery

from accounts.models import Player
from games.models import Game, Seat
from infra.prepared import Param, PreparedQuery

_SKIPPED = "skipped_turns"


class WaitingCounts(NamedTuple):
    games: int  # with a turn to take or a challenge to answer
    turns: int


def _game_count(seats: QuerySet[Seat]) -> Subquery:
    counted = seats.order_by().values("player").annotate(games=Count("game", distinct=True))
    return Subquery(counted.values("games"))


@PreparedQuery
def _counts() -> QuerySet[Any]:
    awaited = Seat.objects.filter(player=Param("player"), awaited_since__isnull=False)
    turns = awaited.filter(game__status=Game.Status.PLAYING).exclude(game=Param("besides"))
    player = Player.objects.filter(pk=Param("player")).only("pk")
    return player.annotate(games=_game_count(awaited), turns=_game_count(turns))


def count_waiting(player: Player, besides: int = 0) -> WaitingCounts:
    """`besides` is a game to leave out of the turns."""
    [counted] = _counts.all(player=player.pk, besides=besides)
    return WaitingCounts(counted.games or 0, counted.turns or 0)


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


def clear_skips(session: SessionBase) -> None:
    session.pop(_SKIPPED, None)
