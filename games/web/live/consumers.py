import time
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async

from games.models import Game
from games.play import broadcast
from games.web.access import visible_game
from games.web.chat.panel import ChatPanel
from games.web.live.close_on_logout import LoginBoundConsumer
from infra.rate_limits import Pace

MAX_STAMP_REQUESTS, STAMP_REQUEST_WINDOW = (
    30,
    10,
)  # at once, and the seconds in which that allowance comes back
CLOSE_POLICY_VIOLATION = 1008  # the close code for breaking a policy

# Reading a stamp afresh only makes up for a lost message, so it must never crowd out the moves.
_stamp_read_limit = Pace(gap=0.2, at_once=20)


class StampConsumer(LoginBoundConsumer):
    """Sends its page's stamp on connecting, on every change, and when the page asks."""

    reread_at: float | None = None

    def topics(self) -> list[str]:
        raise NotImplementedError

    def stamp(self) -> str | None:
        """None if there is no such page for this visitor."""
        raise NotImplementedError

    def stamps(self) -> dict[str, str] | None:
        """For a page with more than one to override."""
        stamp = self.stamp()
        return None if stamp is None else {"stamp": stamp}

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first queue for the database's thread, behind every other socket."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.asks = Pace(gap=STAMP_REQUEST_WINDOW / MAX_STAMP_REQUESTS, at_once=MAX_STAMP_REQUESTS)
        self.groups = self.topics()
        # Listen before reading the stamp, so that no change can fall between the two.
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        stamps = await database_sync_to_async(self.stamps)()
        if stamps is None:
            await self.hang_up()
        else:
            await self.accept()
            await self.send_json(stamps)

    async def receive(
        self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any
    ) -> None:
        """In a crowd, a page hears only that the line is open until its turn has come."""
        if self.asks.book() > time.monotonic():
            await self.hang_up(CLOSE_POLICY_VIOLATION, "Too many messages.")
            return
        if self.reread_at is None:
            self.reread_at = _stamp_read_limit.book()
        if self.reread_at <= time.monotonic():
            self.reread_at = None
            await self.send_stamps()
        else:
            await self.send_json({})

    async def send_stamps(self) -> None:
        if stamps := await database_sync_to_async(self.stamps)():
            await self.send_json(stamps)
        else:
            await self.hang_up()

    async def hang_up(self, code: int = 1000, reason: str | None = None) -> None:
        """Close and stop, so that messages which are already queued get no answer."""
        await self.close(code, reason)
        await self.websocket_disconnect(
            {"type": "websocket.disconnect", "code": code, "reason": reason}
        )

    async def changed(self, message: dict[str, Any]) -> None:
        await self.send_json({"stamp": message["stamp"]})


class TableConsumer(StampConsumer):
    """For whoever may see the table. Its chat has a stamp of its own, different for each reader."""

    is_forming = False
    chat_stamp = ""

    @property
    def game_id(self) -> int:
        return int(self.scope["url_route"]["kwargs"]["pk"])

    def topics(self) -> list[str]:
        return [broadcast.game_group(self.game_id)]

    def stamps(self) -> dict[str, str] | None:
        viewer: Any = self.scope["user"]
        if (game := visible_game(self.game_id, viewer)) is None:
            return None
        self.is_forming = game.status == Game.Status.FORMING
        self.chat_stamp = ChatPanel(game, viewer).stamp
        return {"stamp": str(game.version), "chat": self.chat_stamp}

    async def changed(self, message: dict[str, Any]) -> None:
        if self.is_forming:  # seats change hands, and with them the right to watch and to chat
            await self.send_stamps()
        else:
            await super().changed(message)

    async def changed_for(self, message: dict[str, Any]) -> None:
        """Redraw the table of the one player whom a secret change concerns."""
        viewer: Any = self.scope["user"]
        if message["player"] == str(viewer.pk):
            await self.send_json({"stamp": None})

    async def chatted(self, message: dict[str, Any]) -> None:
        """Silent unless this reader's chat has changed, so nobody learns of others' talk."""
        before = self.chat_stamp
        if await database_sync_to_async(self.stamps)() and self.chat_stamp != before:
            await self.send_json({"chat": self.chat_stamp})
