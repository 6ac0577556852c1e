"""Who may look at a game. Every page and socket of one game starts here."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse

from games.models import Game
from games.models.games import Viewer
from games.web.request_types import Request
from infra.prepared import Param, PreparedQuery

_SAFE_METHODS = ("GET", "HEAD")
_GAME_QUERY = PreparedQuery(lambda: Game.objects.filter(pk=Param("pk")))


class PrivateGameNeedsLogin(Http404):
    """The game is private, and whoever asks for it is signed out."""


def visible_game(pk: int, viewer: Viewer) -> Game | None:
    """With its seats. It is `Game.objects.visible_to` for one game."""
    if (game := _GAME_QUERY.first(pk=pk)) is None:
        return None
    game.read_seats()
    return game if not game.is_private or game.includes(viewer) else None


def visible_game_or_404(request: Request, pk: int) -> Game:
    """The game with its seats. To an outsider, a private one is as if it did not exist.

    A request that only reads loads it once, however often it asks.
    """
    known: Game | None = getattr(request, "watched", None)
    if known and known.pk == pk and request.method in _SAFE_METHODS:
        return known
    game = visible_game(pk, request.user)
    if game is None:
        might_be_theirs = request.user.is_anonymous and Game.objects.filter(pk=pk).exists()
        raise PrivateGameNeedsLogin if might_be_theirs else Http404
    request.watched = game
    return game


class PrivateGameLoginMiddleware:
    """Middleware, so that a link in a mail to any page of a game leads to signing in and back."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if (
            isinstance(error, PrivateGameNeedsLogin)
            and request.method in _SAFE_METHODS
            and not request.htmx
        ):
            return redirect_to_login(request.get_full_path())
        return None
