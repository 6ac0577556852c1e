"""Django's PostgreSQL backend, changed to notice quickly that the server is down or is back.

The pool cannot tell a server that is down from one that is busy, and would make every request wait
as long for either. So it has a short timeout, after which we probe the server.

Nor can a query tell a frozen server from a slow answer, and a statement timeout would cut off long
work. So a query that has received nothing for a while probes too, and keeps waiting if the server
is up.
"""

import select
import time
from threading import Event, current_thread, main_thread
from typing import Any, Self, TypeVar

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError, pq
from psycopg.abc import PQGen
from psycopg_pool import PoolTimeout

from infra.internals.postgresql_backend.server_probe import probe

POOL_WAIT_TIMEOUT = 20  # seconds to wait for a free connection while the server is up
PROBE_AFTER_SECONDS = 2  # of silence during a query

T = TypeVar("T")

_is_down = Event()


class WatchedConnection(Connection[Any]):
    """A connection that gives up on a server which has stopped answering."""

    probe_params: dict[str, Any]

    @classmethod
    def connect(cls, conninfo: str = "", **conn_params: Any) -> Self:
        connection = super().connect(conninfo, **conn_params)
        connection.probe_params = conn_params
        # Compiling takes a tenth of a second each time, which no query of a page repays.
        connection.execute("SET jit = off", prepare=False)
        connection.commit()
        return connection

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        """Wait for the server, and raise if it stops answering.

        The main thread, which runs migrations and commands, waits for an answer or a signal.
        """
        is_watched = current_thread() is not main_thread()
        return super().wait(self._watched(gen) if is_watched else gen, *args, **kwargs)

    def cancel_safe(self, *, timeout: float = PROBE_AFTER_SECONDS) -> None:
        """Cancel the query, with a short timeout.

        After a signal, psycopg would wait 5 seconds for this, and then 5 for the query.
        """
        super().cancel_safe(timeout=min(timeout, PROBE_AFTER_SECONDS))

    def _watched(self, gen: PQGen[T]) -> PQGen[T]:
        """Pass `gen` through. Psycopg resumes it ten times a second, with 0 if nothing came."""
        try:
            awaited = next(gen)
            while True:
                ready = (yield awaited) or (yield from self._wait_while_up(awaited))
                awaited = gen.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _wait_while_up(self, awaited: Any) -> PQGen[int]:
        """Wait until the socket is ready. Raise if a probe gets no answer meanwhile."""
        while True:
            probe_at, running_probe = time.monotonic() + PROBE_AFTER_SECONDS, None
            while not (running_probe and running_probe.is_decided()):
                if ready := (yield awaited):
                    return ready
                if not running_probe and time.monotonic() > probe_at:
                    running_probe = probe(self.probe_params)
            if running_probe.status == pq.Ping.NO_RESPONSE:
                _is_down.set()
                self.pgconn.finish()
                raise OperationalError("PostgreSQL has stopped answering.")


class DatabaseWrapper(base.DatabaseWrapper):
    # Django makes a wrapper for each thread. A thread that lasts as long as the process may set
    # this on its own. Any other must return its connection to the pool after each request or task.
    keep_between_requests = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Return a connection from the pool, waiting for one only while the server is up."""
        give_up_at, has_tried_login = time.monotonic() + POOL_WAIT_TIMEOUT, False
        if self.pool:
            self.pool.connection_class = WatchedConnection  # the settings cannot import it
        if _is_down.is_set():
            self._probe_server(conn_params)
        while not _is_down.is_set():
            try:
                return self._open_connection(conn_params)
            except PoolTimeout:
                if time.monotonic() > give_up_at:
                    raise
                self._probe_server(conn_params)
            if not (_is_down.is_set() or has_tried_login):
                Connection.connect(**conn_params).close()  # raises if our login is refused
                has_tried_login = True
        raise OperationalError("PostgreSQL is not accepting connections.")

    def close_if_unusable_or_obsolete(self) -> None:
        """Release the connection, unless it is healthy and `keep_between_requests` is set.

        Django calls this before and after each request.
        """
        is_idle = self.connection and self.autocommit and not self.errors_occurred
        if not (
            self.keep_between_requests and is_idle and not _is_closed_by_server(self.connection)
        ):
            super().close_if_unusable_or_obsolete()

    def _open_connection(self, conn_params: dict[str, Any]) -> Any:
        """Return a connection that the server has not closed.

        The pool's own check would cost every request a statement.
        """
        while (
            _is_closed_by_server(connection := super().get_new_connection(conn_params))
            and self.pool
        ):
            connection.close()
            self.pool.putconn(connection)  # which replaces it
        return connection

    def _probe_server(self, conn_params: dict[str, Any]) -> None:
        """Probe the server, and record whether it is down."""
        if probe(conn_params).wait() != pq.Ping.OK:
            _is_down.set()
            return
        _is_down.clear()
        if self.pool:
            self.pool.check()  # connections from before a restart are dead


def _is_closed_by_server(connection: Connection) -> bool:
    """Return True if the server closed this idle connection: it sends one nothing else."""
    if connection.closed:
        return True
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))
