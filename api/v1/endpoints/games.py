from datetime import datetime

from ninja import Query, Router
from pydantic import Field

from api.v1 import library
from api.v1.auth import Call
from api.v1.endpoints.tables import Game, GameStatus, shown, watched
from api.v1.shapes import LARGEST_NUMBER, Limited, Page, Paging, Reply
from buttonmen import storage
from games import models
from games.home.lists import open_games
from games.models.games import GameQuerySet
from games.table import log

router = Router(tags=["Games"])


class GamePage(Page[Game]):
    pass


class GameFilter(Paging):
    status: GameStatus | None = None
    awaiting_you: bool = Field(
        default=False, description="Only those in which you must move or answer."
    )


class LogEntry(Reply):
    """What came of a move. The action itself is left out, since it may be a secret."""

    version: int = Field(description="The game's, after it.")
    seat: int | None = Field(description="Null for the start of the game.")
    made_at: datetime
    events: list[library.Event]
    sentences: list[str] = Field(description="One for each event, for people.")


class LogPage(Page[LogEntry]):
    pass


class LogFilter(Limited):
    after: int = Field(
        default=0, ge=0, le=LARGEST_NUMBER, description="The last version that you have."
    )


@router.get("/games", response=GamePage, summary="Your games and challenges")
def list_games(request: Call, wanted: Query[GameFilter]) -> GamePage:
    """Newest first."""
    games = models.Game.objects.including(request.player)
    if wanted.awaiting_you:
        awaited = request.player.seats.filter(awaited_since__isnull=False)
        games = models.Game.objects.filter(pk__in=awaited.values("game"))
    return _page(request, games.filter(status=wanted.status) if wanted.status else games, wanted)


@router.get("/open-games", response=GamePage, summary="Games that you may join")
def list_open_games(request: Call, wanted: Query[Paging]) -> GamePage:
    """Newest first."""
    return _page(request, open_games(request.player), wanted)


@router.get("/games/{int:id}", response=Game, summary="A game and its position")
def read_game(request: Call, id: int) -> Game:
    """Your own, or anybody's that is not private."""
    return shown(watched(request.player, id), request.player)


@router.get("/games/{int:id}/log", response=LogPage, summary="What has happened in a game")
def read_log(request: Call, id: int, wanted: Query[LogFilter]) -> LogPage:
    """Oldest first. Some versions have no entry."""
    game = watched(request.player, id)
    told = log.newest_moves(game).exclude(stored_events=storage.dump(()))
    moves, more = wanted.first(told.filter(version__gt=wanted.after).reverse())
    items = [
        LogEntry(
            version=move.version,
            seat=move.seat,
            made_at=move.made_at,
            events=list(move.events),
            sentences=[sentence.text for sentence in entry.sentences],
        )
        for move, entry in zip(moves, log.entries(game, moves), strict=True)
    ]
    return LogPage(items=items, more=more)


def _page(request: Call, games: GameQuerySet, wanted: Paging) -> GamePage:
    found, more = wanted.cut(games.with_seats().order_by("-pk"))
    return GamePage(items=[shown(game, request.player) for game in found], more=more)
