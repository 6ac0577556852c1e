"""Count the games that await a player, and step through them, most urgent first."""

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
    """Return a subquery that counts the distinct games of one player's seats."""
    counted = seats.order_by().values("player").annotate(games=Count("game", distinct=True))
    return Subquery(counted.values("games"))


@PreparedQuery
def _counts() -> QuerySet[Any]:
    """Return the query for a player's numbers of waiting games and turns."""
    awaited = Seat.objects.filter(player=Param("player"), awaited_since__isnull=False)
    turns = awaited.filter(game__status=Game.Status.PLAYING).exclude(game=Param("besides"))
    player = Player.objects.filter(pk=Param("player")).only("pk")
    return player.annotate(games=_game_count(awaited), turns=_game_count(turns))


def count_waiting(player: Player, besides: int = 0) -> WaitingCounts:
    """Count the games that await the player. `besides` is a game to leave out of the turns."""
    [counted] = _counts.all(player=player.pk, besides=besides)
    return WaitingCounts(counted.games or 0, counted.turns or 0)


def waiting_turns(player: Player) -> dict[int, int | None]:
    """Return the version at which each turn began, by game, with the most urgent first."""
    seats = Seat.objects.filter(
        player=player, awaited_since__isnull=False, game__status=Game.Status.PLAYING
    )
    urgent = seats.order_by(F("deadline").asc(nulls_last=True), "game__changed_at")
    return dict(urgent.values_list("game", "awaited_since"))


def next_game(player: Player, session: SessionBase) -> int | None:
    """Return the id of the most urgent game that is not skipped, or None."""
    skipped = session.get(_SKIPPED, [])
    turns = waiting_turns(player).items()
    return next((game for game, since in turns if [game, since] not in skipped), None)


def skip(player: Player, session: SessionBase, game_id: int) -> None:
    """Leave this game's current turn out of `next_game`, until the skips are cleared."""
    skipped = session.get(_SKIPPED, [])
    turns = map(list, waiting_turns(player).items())
    session[_SKIPPED] = [turn for turn in turns if turn in skipped or turn[0] == game_id]


def clear_skips(session: SessionBase) -> None:
    session.pop(_SKIPPED, None)
