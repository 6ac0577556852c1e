"""The WebSocket at /api/v1/live, which tells a program the games in which it must act.

Each message lists all such games, read afresh from the database, so a lost one only causes delay.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

from api import call_limit
from api.v1.tokens.actions import authenticate_token
from games.models import Game, Seat
from games.play import broadcast

REMINDER_INTERVAL = 30  # seconds
MAX_SOCKETS = 10  # for an account, in each web process
CLOSE_REVOKED, CLOSE_UNEXPECTED_MESSAGE, CLOSE_SERVER_ERROR = 4401, 4400, 4500

AwaitedSeat = tuple[int, str, int, int | None]  # game, its status, seat, awaited_since

_sockets: Counter[int] = Counter()


class TurnConsumer(AsyncJsonWebsocketConsumer):
    """Sends the games that await the player: on connecting, on each change, and as a reminder."""

    watch: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self.authorization = dict(self.scope["headers"]).get(b"authorization", b"").decode("latin1")
        player_id = await database_sync_to_async(self._authenticate)()
        if player_id is None or _has_too_many_sockets(player_id):
            await self.close()
            return
        self.groups, self.has_changed = [broadcast.player_group(player_id)], asyncio.Event()
        await self.accept()
        _sockets.update([player_id])
        self.watch = asyncio.create_task(self._watch())
        self.watch.add_done_callback(lambda _: _sockets.subtract([player_id]))

    async def disconnect(self, code: int) -> None:
        if self.watch:
            self.watch.cancel()

    async def receive(
        self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any
    ) -> None:
        if self.watch and self.watch.cancel():
            await self.close(CLOSE_UNEXPECTED_MESSAGE, "This socket takes no messages.")

    async def changed(self, message: dict[str, Any]) -> None:
        """Handle a broadcast to the player's group, by waking the loop that sends updates."""
        self.has_changed.set()

    async def _watch(self) -> None:
        """Send updates until the token stops working or an error occurs, and then close."""
        try:
            await self._send_until_revoked()
        except Exception:
            await self.close(
                CLOSE_SERVER_ERROR, "Something went wrong on our side."
            )  # so that the client does not wait on a socket that sends nothing
            raise
        await self.close(CLOSE_REVOKED, "This token no longer works.")

    async def _send_until_revoked(self) -> None:
        """Send the awaited games on each change and reminder, while the token works."""
        last_sent: list[AwaitedSeat] | None = None
        while True:
            if last_sent is None:
                # Listen before reading, so that no change can fall between the two. Joining again
                # with each reminder keeps the channel layer from forgetting us after a day.
                await self.channel_layer.group_add(self.groups[0], self.channel_name)
            self.has_changed.clear()
            if (awaited := await database_sync_to_async(self._awaited_seats)()) is None:
                return
            if awaited != last_sent:
                await self.send_json(_message(awaited))
            with suppress(TimeoutError):
                await asyncio.wait_for(self.has_changed.wait(), REMINDER_INTERVAL)
            last_sent = awaited if self.has_changed.is_set() else None

    def _authenticate(self) -> int | None:
        """Return the player's id, or None if the token is bad or the account is over its limit."""
        if token := authenticate_token(self.authorization):
            with suppress(call_limit.TooManyCalls):
                call_limit.spend(token.player)
                return token.player_id
        return None

    def _awaited_seats(self) -> list[AwaitedSeat] | None:
        """Return the player's seats that must act, or None if the token no longer works."""
        if (token := authenticate_token(self.authorization)) is None:
            return None
        seats = Seat.objects.filter(player=token.player, awaited_since__isnull=False)
        return list(seats.values_list("game", "game__status", "number", "awaited_since"))


def _has_too_many_sockets(player_id: int) -> bool:
    return settings.BUTTONMEN_RATE_LIMITS and _sockets[player_id] >= MAX_SOCKETS


def _message(awaited: list[AwaitedSeat]) -> dict[str, list[int]]:
    """Return the JSON message: the ids of the challenges and turns that await the player."""

    def games(wanted: Game.Status) -> list[int]:
        return sorted({game for game, status, *_ in awaited if status == wanted})

    return {"challenges": games(Game.Status.FORMING), "turns": games(Game.Status.PLAYING)}
