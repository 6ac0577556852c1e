"""WebSocket routes for the home page, the lobby and a game's table."""

from typing import Any

from django.urls import re_path

from games.web.live.consumers import TableConsumer
from games.web.live.home_consumers import HomeConsumer, LobbyConsumer

# Django's stubs expect a view where Channels takes an ASGI application.
_route: Any = re_path

websocket_urlpatterns = [
    _route(r"^live/home/$", HomeConsumer.as_asgi()),
    _route(r"^live/lobby/$", LobbyConsumer.as_asgi()),
    _route(r"^live/games/(?P<pk>[0-9]{1,18})/$", TableConsumer.as_asgi()),
]
