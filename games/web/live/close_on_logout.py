"""Close a page's WebSocket when the session that opened it ends."""

import time
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.utils import timezone

from accounts.guests.access import guest_in
from accounts.models import Player, Session
from games.play import broadcast

CLOSE_SIGNED_OUT = 4401  # a close code
# A broadcast can be lost, and without Redis one from a command never reaches the web process.
SESSION_RECHECK_INTERVAL = 300  # seconds


def close_sockets(player: Player, **_: object) -> None:
    """Have each of the player's sockets check its session, once the transaction commits."""
    broadcast.send_on_commit({_login_group(player.pk): {"type": "check_login"}})


def _login_group(player_id: int) -> str:
    return f"logins.{player_id}"


class LoginBoundConsumer(AsyncJsonWebsocketConsumer):
    """A socket that closes, and sends nothing more, once its session is gone."""

    login_group: str | None = None
    is_signed_out = False
    allows_guests = False  # if not, a guest is a visitor here

    async def websocket_connect(self, message: Any) -> None:
        self.checked_at = time.monotonic()
        scope: Any = self.scope
        if self.allows_guests and scope["user"].is_anonymous:
            guest = await database_sync_to_async(guest_in)(scope["session"])
            scope["user"] = guest or scope["user"]
        if player_id := getattr(self.scope.get("user"), "pk", None):
            self.login_group = _login_group(player_id)
            await self.channel_layer.group_add(self.login_group, self.channel_name)
        await super().websocket_connect(message)

    async def websocket_disconnect(self, message: Any) -> None:
        if self.login_group:
            await self.channel_layer.group_discard(self.login_group, self.channel_name)
        await super().websocket_disconnect(message)

    async def check_login(self, message: object = None) -> None:
        """Close the socket if its session no longer exists."""
        self.checked_at = time.monotonic()
        if not await database_sync_to_async(self._has_session)():
            await self.close(CLOSE_SIGNED_OUT, "You are signed out.")
            self.is_signed_out = True

    async def send_json(self, content: Any, close: bool = False) -> None:
        if self.login_group and time.monotonic() - self.checked_at >= SESSION_RECHECK_INTERVAL:
            await self.check_login()
        if not self.is_signed_out:
            await super().send_json(content, close)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if not self.is_signed_out:
            await super().close(code, reason)

    def _has_session(self) -> bool:
        key = self.scope["session"].session_key
        return Session.objects.filter(session_key=key, expire_date__gt=timezone.now()).exists()
