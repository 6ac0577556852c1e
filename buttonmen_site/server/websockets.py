"""Who may open a WebSocket, and where it leads. This imports models, so set Django up first."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from io import BytesIO
from ipaddress import ip_address, ip_network
from typing import Any, cast

from allauth.account.adapter import get_adapter
from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from django.conf import settings
from django.core.exceptions import DisallowedHost, PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.urls import re_path

from api.v1.turn_socket import TurnConsumer
from buttonmen_site.server.body_limits import Application, Message, Receive, Send
from games.web.routing import websocket_urlpatterns as of_games
from infra.database_outages import is_outage
from tournaments.web.routing import websocket_urlpatterns as of_tournaments

# In each web process. A player may have dozens of tabs, and a whole club may share an address.
MAX_SOCKETS_PER_ACCOUNT = 100
MAX_SOCKETS_PER_ADDRESS = 2000

CLOSE_TRY_AGAIN_LATER = 1013  # a close code


def websocket_application() -> Application:
    refuse: Any = _refuse  # Django's stubs expect a view
    routes: list[Any] = [*of_games, *of_tournaments, re_path("", refuse)]
    limited = limit_open_sockets(MAX_SOCKETS_PER_ACCOUNT, account_id, URLRouter(routes))
    pages = cast(Application, AuthMiddlewareStack(limited))
    summons = cast(Application, TurnConsumer.as_asgi())

    async def either(scope: Message, receive: Receive, send: Send) -> None:
        is_api = scope["path"] == "/api/v1/live"
        # Only browsers send an Origin, and only they send a login cookie unasked.
        is_a_program = is_api and b"origin" not in dict(scope["headers"])
        if is_a_program or _is_from_our_page(scope):
            await (summons if is_api else pages)(scope, receive, send)
        else:
            await _refuse(scope, receive, send)

    return limit_open_sockets(MAX_SOCKETS_PER_ADDRESS, client_address, _close_on_outage(either))


def _close_on_outage(inner: Application) -> Application:
    """Every open page keeps trying, and each try would leave a traceback in the log."""

    async def guarded(scope: Message, receive: Receive, send: Send) -> None:
        try:
            await inner(scope, receive, send)
        except Exception as error:
            if not (is_outage(error) or _is_redis_down(error)):
                raise
            with suppress(OSError, RuntimeError):  # it has closed already
                await send({"type": "websocket.close", "code": CLOSE_TRY_AGAIN_LATER})

    return guarded


def _is_redis_down(error: Exception) -> bool:
    if not settings.REDIS_URL:
        return False
    import redis  # which a site without one is spared

    return isinstance(error, redis.ConnectionError | redis.TimeoutError)


def limit_open_sockets(
    most: int, owner_of: Callable[[Message], Hashable], inner: Application
) -> Application:
    """Refuse a socket whose owner has `most` open already. One with no owner is not counted."""
    held: Counter[Hashable] = Counter()

    async def bounded(scope: Message, receive: Receive, send: Send) -> None:
        owner = owner_of(scope)
        if owner and held[owner] >= most and settings.BUTTONMEN_RATE_LIMITS:
            await _refuse(scope, receive, send)
            return
        held[owner] += 1
        try:
            await inner(scope, receive, send)
        finally:
            held[owner] -= 1
            if not held[owner]:
                del held[owner]

    return bounded


def account_id(scope: Message) -> int | None:
    pk: int | None = scope["user"].pk
    return pk


def client_address(scope: Message) -> str:
    """As the limits on signing in see it. An IPv6 subscriber has a whole /64."""
    try:
        address = ip_address(get_adapter().get_client_ip(_handshake_request(scope)))
    except (PermissionDenied, ValueError):
        return "unknown"
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ip_network((address, 64), strict=False))


def _is_from_our_page(scope: Message) -> bool:
    """Scheme, host and port must all match, as for a form. Cookies go to every port of a host."""
    request = _handshake_request(scope)
    try:
        asked_of = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return False
    return request.headers.get("Origin") in (asked_of, settings.SITE_URL)


def _handshake_request(scope: Message) -> ASGIRequest:
    """As a plain request, so that a proxy is believed exactly as it is for pages."""
    return ASGIRequest({**scope, "method": "GET", "scheme": "http"}, BytesIO())


async def _refuse(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})
