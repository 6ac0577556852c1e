"""Check, on a new connection, whether PostgreSQL is answering at all."""

import time
from threading import Lock, Thread
from typing import Any

from psycopg import Connection, Error, pq
from psycopg.conninfo import make_conninfo
from psycopg.errors import ConnectionTimeout

PROBE_TIMEOUT = 4  # seconds
PROBE_TIMEOUT_WHILE_DOWN = 1  # so that requests are refused quickly until it answers again


class Probe(Thread):
    """One check, in its own thread, so no caller waits past the timeout if the server hangs."""

    def __init__(self, conn_params: dict[str, Any], timeout: float) -> None:
        super().__init__(name="PostgreSQL probe", daemon=True)
        self.status = pq.Ping.NO_RESPONSE
        self._conn_params: dict[str, Any] = conn_params | {"prepare_threshold": None}
        self._deadline = time.monotonic() + timeout

    def run(self) -> None:
        try:
            with Connection.connect(**self._conn_params) as connection:
                connection.execute("SELECT 1")  # PgBouncer would answer a mere ping by itself
            self.status = pq.Ping.OK
        except ConnectionTimeout:
            pass
        except Error:
            self.status = _ping(self._conn_params)  # a server that refuses us has still answered

    def is_decided(self) -> bool:
        """Return True if the check has finished or timed out."""
        return not self.is_alive() or time.monotonic() > self._deadline

    def wait(self) -> pq.Ping:
        """Wait until the check finishes or times out, and return the server's status."""
        self.join(self._deadline - time.monotonic())
        return self.status


_latest_probe: Probe | None = None
_start_lock = Lock()


def probe(conn_params: dict[str, Any]) -> Probe:
    """Return the probe that is under way, or start one."""
    global _latest_probe
    with _start_lock:
        if not (_latest_probe and _latest_probe.is_alive()):
            was_silent = _latest_probe and _latest_probe.status == pq.Ping.NO_RESPONSE
            _latest_probe = Probe(
                conn_params, PROBE_TIMEOUT_WHILE_DOWN if was_silent else PROBE_TIMEOUT
            )
            _latest_probe.start()
        return _latest_probe


def _ping(conn_params: dict[str, Any]) -> pq.Ping:
    """Return the server's status by libpq's ping, which needs no valid login."""
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    address = make_conninfo(**{name: conn_params[name] for name in known & conn_params.keys()})
    return pq.Ping(pq.PGconn.ping(address.encode()))
