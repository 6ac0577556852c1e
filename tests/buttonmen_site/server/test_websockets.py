"""What every socket refuses, on a real server."""

from contextlib import ExitStack, suppress

import pytest
from asgiref.sync import async_to_sync
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from buttonmen_site.server import websockets
from games.web.live.consumers import CLOSE_POLICY_VIOLATION, MAX_STAMP_REQUESTS
from tests.support.http_visitor import Visitor, receive_json
from tests.support.waiting import wait_until

TOURNAMENT = {"name": "The Cup", "format": "swiss", "capacity": 4, "start": "when_full"}
TOURNAMENT |= {"seeding": "random", "wins_needed": 1, "move_time": 5, "buttons": "same"}
MAKE_TOKEN = """
from api.v1.tokens.actions import make_token
print(make_token(Player.objects.named("Ann"), "bot", "read"))
"""


def is_admitted(site, path, origin, **headers):
    address = f"ws://127.0.0.1:{site.port}{path}"
    try:
        with connect(address, origin=origin, additional_headers=headers, proxy=None) as socket:
            return bool(receive_json(socket))
    except InvalidStatus:
        return False


def check_origins(site, paths, **headers):
    here = f"127.0.0.1:{site.port}"
    near_misses = [f"https://{here}", "http://127.0.0.1", f"http://127.0.0.1:{site.port + 1}"]
    near_misses += [f"http://localhost:{site.port}", "https://club.test", "http://club.test:81"]
    for path in paths:
        for origin in (f"http://{here}", "http://club.test"):
            assert is_admitted(site, path, origin, **headers), (path, origin)
        for origin in (*near_misses, "null", "http://[", ""):
            assert not is_admitted(site, path, origin, **headers), (path, origin)
        assert is_admitted(site, path, None, **headers) == path.startswith("/api/")


def check_flood(player, path):
    with player.listen(path) as socket:
        receive_json(socket)
        for _ in range(MAX_STAMP_REQUESTS):
            socket.send("?")
            receive_json(socket)
        with suppress(ConnectionClosed):
            for _ in range(500):
                socket.send("?")
        with pytest.raises(ConnectionClosed) as closed:
            [receive_json(socket) for _ in range(MAX_STAMP_REQUESTS)]
    assert closed.value.rcvd.code == CLOSE_POLICY_VIOLATION


def test_every_socket_checks_its_origin_and_is_bounded(serve):
    site = serve(SITE_URL="http://club.test")
    ann, bob = Visitor(site, "Ann"), Visitor(site, "Bob")
    event = ann.send("/tournaments/new/", **TOURNAMENT).url.path
    pages = ["/live/home/", "/live/lobby/", f"/live{ann.challenge('Bob')}", f"/live{event}"]
    login = f"sessionid={ann.http.cookies['sessionid']}"
    token = site.manage("shell", "--verbosity=0", "--command", MAKE_TOKEN).strip()

    check_origins(site, [*pages, "/api/v1/live"], Cookie=login, Authorization=f"Bearer {token}")
    for path in pages:
        check_flood(ann, path)

    with ExitStack() as tabs:
        for _ in range(websockets.MAX_SOCKETS_PER_ACCOUNT):
            last = tabs.enter_context(bob.listen(f"/live{event}"))
        login = f"sessionid={bob.http.cookies['sessionid']}"
        assert not is_admitted(site, "/live/home/", site.url, Cookie=login)
        assert is_admitted(site, f"/live{event}", site.url)
        last.close()
        wait_until(lambda: is_admitted(site, "/live/home/", site.url, Cookie=login))
    assert "Traceback" not in site.output


def scope(client, forwarded_for=""):
    headers = [(b"x-forwarded-for", forwarded_for.encode())] * bool(forwarded_for)
    return {"path": "/", "client": (client, 5000), "headers": headers}


@pytest.mark.parametrize(
    ("proxies", "client", "forwarded_for", "address"),
    [
        (0, "192.0.2.1", "192.0.2.9", "192.0.2.1"),
        (1, "127.0.0.1", "192.0.2.8, 192.0.2.9", "192.0.2.9"),
        (1, "127.0.0.1", "nonsense", "unknown"),
        (0, "2001:db8::1:2", "", "2001:db8::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_whose_address_a_socket_counts_against(settings, proxies, client, forwarded_for, address):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert websockets.client_address(scope(client, forwarded_for)) == address


@pytest.mark.parametrize(("limits", "admitted"), [(True, 2), (False, 5)])
def test_an_address_is_bounded_unless_limits_are_off(settings, limits, admitted):
    settings.BUTTONMEN_RATE_LIMITS = limits
    opened = []

    async def nothing(*message):
        pass

    async def open_another(*connection):
        opened.append(connection)
        if len(opened) < 5:
            await bounded(*connection)

    bounded = websockets.limit_open_sockets(2, websockets.client_address, open_another)
    async_to_sync(bounded)(scope("192.0.2.1"), nothing, nothing)
    assert len(opened) == admitted
