"""WebSocket routes for the home page and the lobby.

A table's is in `matchmaking.web.routing`, since that app adds to its socket.
"""

from typing import Any

from django.urls import re_path

from games.web.live.home_consumers import HomeConsumer, LobbyConsumer

# Django's stubs expect a view where Channels takes an ASGI application.
_route: Any = re_path

websocket_urlpatterns = [
    _route(r"^live/home/$", HomeConsumer.as_asgi()),
    _route(r"^live/lobby/$", LobbyConsumer.as_asgi()),
]
