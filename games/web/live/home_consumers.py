"""The sockets of a player's home page and of the lobby."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from games.play import broadcast
from games.web.home.game_lists import GameLists
from games.web.home.online_players import others_online
from games.web.live.consumers import StampConsumer
from infra.rate_limits import Pace

# Every home page lists the open games. Told all at once, they would all fetch themselves at once.
_refresh_limit = Pace(gap=0.2, at_once=3)


class HomeConsumer(StampConsumer):
    nudge: asyncio.Task[None] | None = None

    @property
    def user(self) -> Any:
        return self.scope["user"]

    def topics(self) -> list[str]:
        if not self.user.is_authenticated:
            return []
        return [broadcast.player_group(self.user.pk), broadcast.LOBBY]

    def stamp(self) -> str | None:
        return GameLists(self.user).stamp if self.user.is_authenticated else None

    async def lobby_changed(self, message: dict[str, Any]) -> None:
        if self.nudge is None:
            self.nudge = asyncio.create_task(self._nudge_in_turn())

    async def _nudge_in_turn(self) -> None:
        await asyncio.sleep(_refresh_limit.book() - time.monotonic())
        self.nudge = None
        with suppress(OSError, RuntimeError):  # it has just closed
            await self.send_json({"stamp": None})

    async def disconnect(self, code: int) -> None:
        if self.nudge:
            self.nudge.cancel()


class LobbyConsumer(HomeConsumer):
    """Nothing announces who comes and goes. That is found out when the page asks for its stamp."""

    def topics(self) -> list[str]:
        return [broadcast.LOBBY] if self.user.is_authenticated else []

    def stamp(self) -> str | None:
        if not self.user.is_authenticated:
            return None
        return GameLists(self.user).lobby_stamp(others_online(self.user))
