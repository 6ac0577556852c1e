"""A page's socket ends with the login that opened it."""

import asyncio

from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator

from accounts.actions import set_password
from accounts.models import Session
from accounts.suspension_and_deletion import suspend
from buttonmen_site.server.websockets import websocket_application
from games.web.live import close_on_logout
from tests.support.games import duel


async def listen(browser, path):
    cookie = f"sessionid={browser.cookies['sessionid'].value}".encode()
    headers = [(b"host", b"localhost"), (b"origin", b"http://localhost"), (b"cookie", cookie)]
    scope = {"type": "websocket", "path": path, "query_string": b"", "client": ("127.0.0.1", 1)}
    socket = ApplicationCommunicator(websocket_application(), scope | {"headers": headers})
    await socket.send_input({"type": "websocket.connect"})
    assert (await socket.receive_output(10))["type"] == "websocket.accept"
    await socket.receive_output(10)  # its first stamp
    return socket


async def is_signed_out(socket, *, asks=False):
    """Read its next message, and hang up."""
    if asks:
        await socket.send_input({"type": "websocket.receive", "text": "?"})
    heard = await socket.receive_output(10)
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(10)
    return heard.get("code") == close_on_logout.CLOSE_SIGNED_OUT


def test_a_socket_closes_when_its_session_ends_and_no_sooner(
    transactional_db, ann, bob, cy, signed_in, monkeypatch
):
    table = f"/live/games/{duel(ann, bob).pk}/"
    desk, phone, bobs, cys = (signed_in(each) for each in (ann, ann, bob, cy))

    @async_to_sync
    async def check():
        monkeypatch.setattr(close_on_logout.broadcast, "_socket_loop", asyncio.get_running_loop())
        leaving, staying = await listen(desk, table), await listen(phone, table)
        await sync_to_async(desk.post)("/accounts/logout/")
        assert await is_signed_out(leaving)
        assert not await is_signed_out(staying, asks=True)

        stolen = [await listen(phone, path) for path in (table, "/live/home/", "/live/lobby/")]
        opponent = await listen(bobs, table)
        await sync_to_async(set_password)(ann, "a roll of nickels")
        assert [await is_signed_out(each) for each in stolen] == [True] * 3
        assert not await is_signed_out(opponent, asks=True)

        suspended = await listen(cys, table)
        await sync_to_async(suspend)(cy)
        assert await is_signed_out(suspended)

        never_told = await listen(bobs, table)
        await Session.objects.all().adelete()
        monkeypatch.setattr(close_on_logout, "SESSION_RECHECK_INTERVAL", 0)
        assert await is_signed_out(never_told, asks=True)

    check()
