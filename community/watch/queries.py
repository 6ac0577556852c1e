"""Find public games to watch."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Prefetch
from django.utils import timezone

from accounts.models import Player
from accounts.safety.block_queries import blocked_either_way
from games.models import Game, Seat
from games.models.games import GameQuerySet, Viewer
from stats.models import Rating

LIVE_WINDOW = timedelta(minutes=5)  # since its last move, for a game to be called live
FEATURE_CANDIDATES = 12

_LATEST_FIRST = ("-changed_at", "-pk")


def public_games_under_way(players: Iterable[Player] | None, viewer: Viewer) -> GameQuerySet:
    """Return these players' public games in progress, or with None everyone's, latest move first.

    Slice the result, and give it to `community/watch/_games.html`. Loading takes three statements.
    A game is left out if the viewer and any of its players have a block between them.
    """
    games = _public_games(Game.Status.PLAYING)
    if players is not None:
        seats = Seat.objects.filter(player__in=players, has_left=False)
        games = games.filter(pk__in=seats.values("game"))
    if viewer.is_authenticated:
        blocked = Seat.objects.filter(player__in=blocked_either_way(viewer).values("pk"))
        games = games.exclude(pk__in=blocked.values("game"))
    return _with_ratings(games)


def load_games(ids: Iterable[int]) -> GameQuerySet:
    """Return these games as `public_games_under_way` does, without searching for them again."""
    return _with_ratings(Game.objects.filter(pk__in=ids).order_by(*_LATEST_FIRST).with_seats())


def is_live(game: Game) -> bool:
    return not game.is_over and timezone.now() - game.changed_at < LIVE_WINDOW


def game_to_feature() -> Game | None:
    """Return a game for the front page: a live one, else a finished one, else a slow one."""
    under_way = _fit_to_feature(_public_games(Game.Status.PLAYING))
    finished = _public_games(Game.Status.FINISHED).filter(ending=Game.Ending.PLAYED_OUT)
    games = list(filter(is_live, under_way)) or _fit_to_feature(finished) or under_way
    return min(games, key=lambda game: (game.has_program, len(game.all_seats)), default=None)


def _public_games(status: Game.Status) -> GameQuerySet:
    """Return the public games with this status, less those that guests began with the computer."""
    games = Game.objects.filter(status=status, is_private=False, host__is_guest=False)
    return games.order_by(*_LATEST_FIRST).with_seats()


def _with_ratings(games: GameQuerySet) -> GameQuerySet:
    ratings = Rating.objects.defer("history")
    return games.prefetch_related(Prefetch("all_seats__player__ratings", ratings, "pool_ratings"))


def _fit_to_feature(games: GameQuerySet) -> list[Game]:
    """Return the first few games, less those with a closed account or a workshop's names."""
    return [
        game
        for game in games[:FEATURE_CANDIDATES]
        if all(seat.player and seat.player.is_active for seat in game.all_seats)
        and not any(button.is_workshop for seat in game.all_seats for button in seat.buttons)
    ]
