"""The web application: static files, pages and WebSockets."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator, WebsocketDenier
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import re_path
from servestatic import ServeStaticASGI

from api import bodies
from buttonmen_site.middleware import Application, Message, Receive, Send, cut_body, limit_body


def _http() -> Application:
    django = get_asgi_application()
    apis = cut_body(django, bodies.LARGEST)
    pages: Application = ServeStaticASGI(
        limit_body(django, settings.DATA_UPLOAD_MAX_MEMORY_SIZE),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    )

    async def either(scope: Message, receive: Receive, send: Send) -> None:
        await (apis if scope["path"].startswith("/api/") else pages)(scope, receive, send)

    return either


def _sockets() -> Application:
    # These import models, so they must wait until Django is set up.
    from channels.auth import AuthMiddlewareStack

    from api.v1.live import Summons
    from games.routing import websocket_urlpatterns as of_games
    from tournaments.routing import websocket_urlpatterns as of_tournaments

    deny: Any = WebsocketDenier.as_asgi()  # Django's stubs expect a view
    routes: list[Any] = [*of_games, *of_tournaments, re_path("", deny)]
    pages = AllowedHostsOriginValidator(AuthMiddlewareStack(URLRouter(routes)))
    summons = Summons.as_asgi()
    summons_from_a_page = AllowedHostsOriginValidator(summons)

    async def either(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] != "/api/v1/live":
            await pages(scope, receive, send)
        elif b"origin" in dict(scope["headers"]):
            await summons_from_a_page(scope, receive, send)
        else:  # only browsers send one
            await summons(scope, receive, send)

    return either


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "buttonmen_site.settings")
application = ProtocolTypeRouter({"http": _http(), "websocket": _sockets()})
