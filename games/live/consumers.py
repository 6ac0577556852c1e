import asyncio
import time
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer

from games.live import broadcast
from games.models import Game

ASKING_GAP = 1  # seconds; a page that asks more often is not answered


class StampConsumer(AsyncJsonWebsocketConsumer):
    """Sends its page's stamp on connecting, on every change, and when the page asks."""

    asked_at = -float("inf")

    def topics(self) -> list[str]:
        raise NotImplementedError

    def stamp(self) -> str | None:
        """None if there is no such page for this visitor."""
        raise NotImplementedError

    async def connect(self) -> None:
        broadcast.sockets_are_on(asyncio.get_running_loop())
        self.groups = self.topics()
        # Listen before reading the stamp, so that no change can fall between the two.
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        stamp = await database_sync_to_async(self.stamp)()
        if stamp is None:
            await self.close()
            return
        await self.accept()
        await self.send_json({"stamp": stamp})

    async def receive(
        self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any
    ) -> None:
        if time.monotonic() - self.asked_at >= ASKING_GAP:
            self.asked_at = time.monotonic()
            await self.send_json({"stamp": await database_sync_to_async(self.stamp)()})

    async def changed(self, message: dict[str, Any]) -> None:
        await self.send_json({"stamp": message["stamp"]})


class TableConsumer(StampConsumer):
    """Open to all, like the table itself."""

    @property
    def game_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["pk"])

    def topics(self) -> list[str]:
        return [broadcast.game_group(self.game_id)]

    def stamp(self) -> str | None:
        version = Game.objects.filter(pk=self.game_id).values_list("version", flat=True).first()
        return None if version is None else str(version)
