"""Uvicorn's protocols, made to drop a client that stops sending its request or reading its reply.

Uvicorn itself times only the pause between requests, and a WebSocket's pings. Even then it closes
by first sending what it has buffered, which never ends if the client does not read.
"""

import asyncio
import socket
from contextlib import suppress
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

CHECK_INTERVAL = (
    30  # seconds; a client is dropped if it makes no progress from one check to the next
)
MIN_PROGRESS_BYTES = 1024  # so that a trickle does not count as progress
MAX_UNSENT_KERNEL_BYTES = 32 * 1024  # with megabytes there, a slow reader would seem stalled


class _StallTimeoutMixin(asyncio.Protocol):
    """Aborts a connection on which the client has made no progress between two checks."""

    transport: asyncio.Transport
    _progress = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        with suppress(AttributeError, OSError):  # not every system has the option
            option = socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, MAX_UNSENT_KERNEL_BYTES
            transport.get_extra_info("socket").setsockopt(*option)
        self._check(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        self._progress += 1
        super().resume_writing()

    def _awaits_request(self) -> bool:
        """Return True if the client has yet to send all of a request."""
        return False

    def _check(self, before: tuple[int, int] | None) -> None:
        """Abort if nothing has changed since `before`, and schedule the next check."""
        unsent = self.transport.get_write_buffer_size()
        now = (self._progress, unsent) if unsent or self._awaits_request() else None
        self._next_check: asyncio.TimerHandle = asyncio.get_running_loop().call_later(
            CHECK_INTERVAL, self._check, now
        )
        if now and now == before:
            self.transport.abort()


class HttpProtocol(_StallTimeoutMixin, H11Protocol):
    """Uvicorn's h11 protocol. Its httptools one is faster, but sets no limit on headers."""

    _received = 0

    def data_received(self, data: bytes) -> None:
        steps, self._received = divmod(self._received + len(data), MIN_PROGRESS_BYTES)
        self._progress += steps
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._progress += 1
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._next_check.cancel()  # the transport passes to a WebSocketProtocol
        super().handle_websocket_upgrade(event)

    def _awaits_request(self) -> bool:
        is_between_requests = self.timeout_keep_alive_task is not None
        return self.conn.their_state in (h11.IDLE, h11.SEND_BODY) and not is_between_requests


class WebSocketProtocol(_StallTimeoutMixin, WebSocketsSansIOProtocol):
    """Uvicorn's WebSocket protocol. A client may stay silent for as long as it answers pings."""
