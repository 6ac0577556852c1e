"""Checks on who may see a game. Every page and socket of a single game loads it through here."""

from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse

from accounts.guests import guest_of
from games.models import Game
from games.models.games import Viewer
from games.web.request_types import Request
from infra.prepared import Param, PreparedQuery

_SAFE_METHODS = ("GET", "HEAD")
_GAME_QUERY = PreparedQuery(lambda: Game.objects.filter(pk=Param("pk")))


class PrivateGameNeedsLogin(Http404):
    """A signed-out visitor asked for a private game, and may be one of its players."""


def visible_game(pk: int, viewer: Viewer) -> Game | None:
    """Return the game with its seats, or None unless `Game.objects.visible_to` would include it."""
    if (game := _GAME_QUERY.first(pk=pk)) is None:
        return None
    game.read_seats()
    return game if not game.is_private or game.includes(viewer) else None


def visible_game_or_404(request: Request, pk: int) -> Game:
    """Return the game with its seats. Raise Http404 if it is missing or private to others.

    A GET or HEAD request loads the game once, however often it calls this.
    """
    cached: Game | None = getattr(request, "watched", None)
    if cached and cached.pk == pk and request.method in _SAFE_METHODS:
        return cached
    game = visible_game(pk, request.user)
    if game is None:
        has_no_account = request.user.is_anonymous or guest_of(request)
        might_be_theirs = has_no_account and Game.objects.filter(pk=pk).exists()
        raise PrivateGameNeedsLogin if might_be_theirs else Http404
    request.watched = game
    return game


class PrivateGameLoginMiddleware:
    """Redirect a signed-out visitor from a private game's page to sign in, as from a mail link."""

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
