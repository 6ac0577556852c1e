"""`bin/serve --workers N`."""

import signal
import time
from collections import Counter
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import psycopg
import pytest

from buttonmen_site.server import network
from games.clocks.outages import HEARTBEAT_INTERVAL
from tests.buttonmen_site.server.test_serve import refusal
from tests.support.waiting import wait_until


def test_without_redis_it_says_why_not(tmp_path):
    assert "needs REDIS_URL: without Redis" in refusal(tmp_path, "--workers", "2", REDIS_URL="")


def test_a_second_site_cannot_share_the_port():
    with network.open_listeners("127.0.0.1", 0, 2) as (first, _):
        second_site = network.open_listeners("127.0.0.1", first.getsockname()[1], 2)
        with pytest.raises(SystemExit, match="already in use"), second_site:
            pass


def shares(site):
    """How many of 40 kept connections each process answered on."""
    with ExitStack() as kept:
        for _ in range(40):
            connection = HTTPConnection("127.0.0.1", site.port, timeout=30)
            kept.enter_context(closing(connection))
            connection.request("POST", "/api/responder", b'{"type": "loadPlayerName"}')
            assert b'"status"' in connection.getresponse().read()
        return Counter(
            process
            for process in site.family()
            for each in process.net_connections()
            if each.laddr.port == site.port and each.status == psutil.CONN_ESTABLISHED
        )


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.services
def test_processes_share_the_port_are_replaced_and_end_with_their_parent(serve):
    site = serve("--workers", "2")
    first, second = shares(site)
    first.kill()
    site.wait_for(f"Web process {first.pid} ended")
    [third] = shares(site).keys() - {second}

    site.stop(signal.SIGKILL)
    wait_until(lambda: is_gone(second) and is_gone(third))


@pytest.mark.services
def test_they_keep_the_clocks_going_and_stop_cleanly(serve):
    site = serve("--workers", "2")
    children = shares(site)
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
        with database.transaction():  # so that none is frozen with the row locked
            assert database.execute("DELETE FROM games_pulse WHERE part = 'web'").rowcount
            for child in children:
                child.suspend()
        time.sleep(1.5 * HEARTBEAT_INTERVAL.total_seconds())
        heartbeats = "SELECT at FROM games_pulse WHERE part = 'web'"
        while_frozen = database.execute(heartbeats).fetchall()
        for child in children:
            child.resume()
        assert not while_frozen
        wait_until(lambda: database.execute(heartbeats).fetchall())
    assert site.stop() == 0
    assert not any(child.is_running() for child in children)
    assert site.output.endswith("Ctrl-C stops it.\n")
