"""The web application: static files, pages and WebSockets."""

import asyncio
import os

from django import setup
from django.conf import settings
from servestatic import ServeStaticASGI

from api import bodies
from buttonmen_site.handler import Handler
from buttonmen_site.middleware import Application, Message, Receive, Send, cut_body, limit_body


def _http() -> Application:
    django = Handler()
    apis = cut_body(django, bodies.LARGEST)
    pages: Application = ServeStaticASGI(
        limit_body(django, settings.DATA_UPLOAD_MAX_MEMORY_SIZE),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    )

    async def either(scope: Message, receive: Receive, send: Send) -> None:
        if settings.SECURE_SSL_REDIRECT:
            # Unless the proxy says http. A monitor on this machine says nothing, and needs no TLS.
            scope = {**scope, "scheme": "https"}
        await (apis if scope["path"].startswith("/api/") else pages)(scope, receive, send)

    return either


def _site() -> Application:
    from buttonmen_site.sockets import sockets  # these must wait until Django is set up
    from games.live import broadcast

    by_type = {"http": _http(), "websocket": sockets()}

    async def site(scope: Message, receive: Receive, send: Send) -> None:
        broadcast.sockets_are_on(asyncio.get_running_loop())
        await by_type[scope["type"]](scope, receive, send)

    return site


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "buttonmen_site.settings")
setup(set_prefix=False)
application = _site()
