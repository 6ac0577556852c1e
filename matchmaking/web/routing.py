"""The WebSocket routes of a game's table, and of any other page whose player is waiting."""

from typing import Any

from django.urls import re_path

from matchmaking.web.consumer import MatchRequestConsumer, TableAndRequestsConsumer

# Django's stubs expect a view where Channels takes an ASGI application.
_route: Any = re_path

websocket_urlpatterns = [
    _route(r"^live/find/$", MatchRequestConsumer.as_asgi()),
    _route(r"^live/games/(?P<pk>[0-9]{1,18})/$", TableAndRequestsConsumer.as_asgi()),
]
