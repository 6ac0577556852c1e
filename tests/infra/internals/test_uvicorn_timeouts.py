"""Stalled clients, on real sockets. The tests make each check happen, in place of its timer."""

import asyncio
import socket
from contextlib import asynccontextmanager

import pytest
import uvicorn

from buttonmen_site.server import main as site_server
from infra.internals.asgi_handler import ThreadedASGIHandler

HEAD = b"POST / HTTP/1.1\r\nHost: x\r\n"
UPGRADE = (
    b"GET /%s HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
LARGE = b"x" * 3_000_000


async def application(scope, receive, send):
    body = LARGE if scope["path"] == "/large" else b"small"
    while (await receive()).get("more_body"):
        pass
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "bytes": body})
        await receive()
    elif scope["path"] == "/slow":
        await receive()
    else:
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": body})


class Client:
    def __init__(self, connection, protocols):
        self.connection, self.protocols = connection, protocols

    async def send(self, data):
        await asyncio.get_running_loop().sock_sendall(self.connection, data)

    async def read(self, size):
        while size > 0:
            size -= len(await asyncio.get_running_loop().sock_recv(self.connection, size)) or size

    async def survives_a_check(self):
        await settle()
        [protocol] = self.protocols
        timer = protocol._next_check
        check, arguments = timer._callback, timer._args
        timer.cancel()
        check(*arguments)
        await settle()
        return bool(self.protocols)


async def settle():
    for _ in range(10):
        await asyncio.sleep(0.002)


@asynccontextmanager
async def connected():
    config = site_server._uvicorn_config()
    config.app = application
    config.load()
    state = uvicorn.server.ServerState()
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket() as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_000)
        connection.connect(listener.getsockname())
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.setblocking(False)
        transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: config.http_protocol_class(config, state, {}), listener.accept()[0]
        )
        yield Client(connection, state.connections)
        transport.abort()
        await settle()


def survives(opening, between_checks=None):
    async def attempt():
        async with connected() as client:
            await client.send(opening)
            for _ in range(3):
                if between_checks:
                    await between_checks(client)
                if not await client.survives_a_check():
                    return False
            return True

    return asyncio.run(attempt())


STALLS = {
    "nothing": b"",
    "half a header": HEAD,
    "half a body": HEAD + b"Content-Length: 9000\r\n\r\nxx",
    "an unread reply": b"GET /large HTTP/1.1\r\nHost: x\r\n\r\n",
    "an unread last reply": b"GET /large HTTP/1.0\r\n\r\n",
    "an unread socket": UPGRADE % b"large",
}


@pytest.mark.parametrize("stall", STALLS)
def test_a_stalled_client_is_dropped(stall):
    assert not survives(STALLS[stall])


@pytest.mark.parametrize(("size", "is_kept"), [(1, False), (1024, True)])
def test_a_slow_upload_is_kept_but_not_a_trickle(size, is_kept):
    assert survives(STALLS["half a body"], lambda client: client.send(b"x" * size)) == is_kept


def test_half_of_a_second_request_is_dropped():
    async def begin_another(client):
        await settle()
        await client.send(b"G")

    assert not survives(HEAD + b"\r\n", begin_another)


def test_a_slow_reader_is_kept():
    assert survives(STALLS["an unread reply"], lambda client: client.read(150_000))


@pytest.mark.parametrize(
    "opening",
    [HEAD + b"\r\n", b"GET /slow HTTP/1.1\r\nHost: x\r\n\r\n", UPGRADE % b""],
    ids=["between requests", "waiting for the site", "a quiet socket"],
)
def test_a_client_that_owes_nothing_is_kept(opening):
    assert survives(opening)


def test_a_request_that_outlasts_the_servers_stop_is_told_to_try_again():
    sent = asyncio.Queue()

    async def stop_meanwhile():
        request = asyncio.create_task(ThreadedASGIHandler()({}, asyncio.Event().wait, sent.put))
        await asyncio.sleep(0)
        request.cancel()
        await request

    asyncio.run(stop_meanwhile())
    start = sent.get_nowait()
    assert (start["status"], dict(start["headers"])[b"retry-after"]) == (503, b"5")
