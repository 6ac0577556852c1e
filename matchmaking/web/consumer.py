"""The WebSocket consumer that reports a match, and shows that the player is still there."""

import time
from datetime import datetime
from math import inf
from typing import Any

from channels.db import database_sync_to_async

from games.web.live.consumers import StampConsumer
from matchmaking import presence, queries
from matchmaking.broadcast import requests_group
from matchmaking.web.banner import stamp_of

MIN_RENEWAL_INTERVAL = 5  # seconds


class MatchRequestConsumer(StampConsumer):
    """Renews a live request on connecting and on each message, and suspends it on closing."""

    renewed_at = -inf
    present_until: datetime | None = None

    @property
    def user(self) -> Any:
        return self.scope["user"]

    def topics(self) -> list[str]:
        return [requests_group(self.user.pk)] if self.user.is_authenticated else []

    def stamp(self) -> str | None:
        return stamp_of(queries.requests_of(self.user)) if self.user.is_authenticated else None

    async def connect(self) -> None:
        if self.user.is_authenticated:
            await self._renew()
        await super().connect()

    async def receive(
        self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any
    ) -> None:
        if text_data == "here" and time.monotonic() - self.renewed_at >= MIN_RENEWAL_INTERVAL:
            await self._renew()
        await super().receive(text_data, bytes_data, **kwargs)

    async def disconnect(self, code: int) -> None:
        if self.present_until:
            await database_sync_to_async(presence.mark_absent)(self.user, self.present_until)

    async def _renew(self) -> None:
        self.renewed_at = time.monotonic()
        renew = database_sync_to_async(presence.mark_present)
        self.present_until = await renew(self.user, is_automatic=True)
