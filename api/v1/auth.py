"""Who is calling. Only the Authorization header says, so the site's cookie counts for nothing."""

from django.http import HttpRequest
from ninja.security.http import HttpAuthBase

from accounts.models import Player
from api import pace
from api.v1.errors import Problem
from api.v1.models import Token
from api.v1.tokens.actions import use_token


class Call(HttpRequest):
    """A request that has passed `BearerToken`."""

    auth: Token
    player: Player


class BearerToken(HttpAuthBase):
    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Token:
        header = request.headers.get("Authorization", "")
        if (token := use_token(header)) is None:
            why = "That token is wrong or revoked." if header else "This call needs a token."
            how = "Make one in your account, and send `Authorization: Bearer TOKEN`."
            raise Problem("bad_token", f"{why} {how}", {"WWW-Authenticate": "Bearer"})
        pace.spend(token.player)
        if request.method != "GET" and token.scope != Token.Scope.PLAY:
            raise Problem("forbidden", "This token is read-only.")
        request.player = token.player  # type: ignore[attr-defined]
        return token
