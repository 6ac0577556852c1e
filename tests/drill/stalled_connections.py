"""A drill step: clients connect to a web server and then stall, and must be dropped."""

import socket
import time
from contextlib import ExitStack
from itertools import cycle, islice

from tests.support.waiting import wait_until

DROP_TIMEOUT = 75  # seconds in which they must be dropped
MAX_BYTES_PER_CONNECTION = 100_000  # bytes for each

HEAD = b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\n"
PARTIAL_REQUESTS = [
    b"",
    HEAD,
    HEAD + b"Content-Length: 1000000\r\n\r\n" + b"x" * 900_000,
    b"GET /static/admin/js/vendor/jquery/jquery.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 4,
]


def assert_dropped(web, count, meanwhile):
    """Check that the server lets go of them all, and return what that took, in words."""
    server = web.family()[0]
    memory = server.memory_info().rss
    with ExitStack() as cleanup:
        ports = set()
        for opening in islice(cycle(PARTIAL_REQUESTS), count):
            client = cleanup.enter_context(socket.create_connection(("127.0.0.1", web.port)))
            client.sendall(opening)
            ports.add(client.getsockname()[1])
        began = time.monotonic()

        def held():
            return sum(each.raddr[1] in ports for each in server.net_connections() if each.raddr)

        wait_until(lambda: held() == count, otherwise=lambda: f"Only {held()} were ever held.")
        meanwhile()
        grown = server.memory_info().rss - memory
        assert grown < count * MAX_BYTES_PER_CONNECTION, f"They took {grown / 1e6:.0f} MB."
        wait_until(
            lambda: not held() or time.sleep(1),
            timeout=DROP_TIMEOUT,
            otherwise=lambda: f"{held()} stalled connections are still held.",
        )
    return f"{grown / 1e6:.0f} MB, dropped within {time.monotonic() - began:.0f} s"
