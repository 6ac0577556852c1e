"""The WebSocket route of a page whose player is waiting for an opponent."""

from typing import Any

from django.urls import re_path

from matchmaking.web.consumer import MatchRequestConsumer

# Django's stubs expect a view where Channels takes an ASGI application.
_route: Any = re_path

websocket_urlpatterns = [_route(r"^live/find/$", MatchRequestConsumer.as_asgi())]
