"""Authenticate API requests by their bearer token. The site's session cookie is ignored."""

from django.http import HttpRequest
from ninja.security.http import HttpAuthBase

from accounts.models import Player
from api import call_limit
from api.v1.errors import ApiError
from api.v1.models import Token
from api.v1.tokens.actions import authenticate_token


class ApiRequest(HttpRequest):
    """A request that has passed `BearerToken`."""

    auth: Token
    player: Player


class BearerToken(HttpAuthBase):
    """Checks a request's token, the account's rate limit, and that the token's scope suffices."""

    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> Token:
        header = request.headers.get("Authorization", "")
        if (token := authenticate_token(header)) is None:
            why = "That token is wrong or revoked." if header else "This call needs a token."
            how = "Make one in your account, and send `Authorization: Bearer TOKEN`."
            raise ApiError("bad_token", f"{why} {how}", {"WWW-Authenticate": "Bearer"})
        call_limit.spend(token.player)
        if request.method != "GET" and token.scope != Token.Scope.PLAY:
            raise ApiError("forbidden", "This token is read-only.")
        request.player = token.player  # type: ignore[attr-defined]
        return token
