"""Django's own backend, but quick to say that the server is down, and to see that it is back.

The pool cannot tell a server that is down from one that is busy, and would make every request
wait as long for either. So it is given a short timeout, after which we ask the server.

Nor can a query tell a frozen server from a slow answer, and a limit on its time would cut off
long work. So a query that has heard nothing for a while asks too, and waits on if the server is up.
"""

import select
import time
from threading import Event, current_thread, main_thread
from typing import Any, Self, TypeVar

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError, pq
from psycopg.abc import PQGen
from psycopg_pool import PoolTimeout

from infra import request_threads
from infra.internals.postgresql_backend.server_probe import probe

POOL_WAIT_TIMEOUT = 20  # seconds for which to wait for a turn at a server that is up
PROBE_AFTER_SECONDS = 2  # seconds for which a query hears nothing before the server is probed

T = TypeVar("T")

_is_down = Event()


class WatchedConnection(Connection[Any]):
    """A connection that gives up on a server which has stopped answering."""

    _conn_params: dict[str, Any]

    @classmethod
    def connect(cls, conninfo: str = "", **conn_params: Any) -> Self:
        connection = super().connect(conninfo, **conn_params)
        connection._conn_params = conn_params
        return connection

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        """Migrations and commands run in the main thread. They wait for a thaw, or a signal."""
        is_watched = current_thread() is not main_thread()
        return super().wait(self._watched(gen) if is_watched else gen, *args, **kwargs)

    def cancel_safe(self, *, timeout: float = PROBE_AFTER_SECONDS) -> None:
        """After a signal, psycopg would spend 5 seconds on this, and then 5 on the query."""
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
        while True:
            probe_at, asked = time.monotonic() + PROBE_AFTER_SECONDS, None
            while not (asked and asked.is_decided()):
                if ready := (yield awaited):
                    return ready
                if not asked and time.monotonic() > probe_at:
                    asked = probe(self._conn_params)
            if asked.status == pq.Ping.NO_RESPONSE:
                _is_down.set()
                self.pgconn.finish()
                raise OperationalError("PostgreSQL has stopped answering.")


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        give_up_at, has_tried_login = time.monotonic() + POOL_WAIT_TIMEOUT, False
        if self.pool:
            self.pool.connection_class = WatchedConnection  # the settings cannot import it
        if _is_down.is_set():
            self._ask_server(conn_params)
        while not _is_down.is_set():
            try:
                return self._living_connection(conn_params)
            except PoolTimeout:
                if time.monotonic() > give_up_at:
                    raise
                self._ask_server(conn_params)
            if not (_is_down.is_set() or has_tried_login):
                Connection.connect(**conn_params).close()  # if it is us that it refuses, raise why
                has_tried_login = True
        raise OperationalError("PostgreSQL is not accepting connections.")

    def close_if_unusable_or_obsolete(self) -> None:
        """Before and after each request. The threads that answer most of them keep theirs."""
        is_idle = self.connection and self.autocommit and not self.errors_occurred
        if not (
            request_threads.is_usual() and is_idle and not _is_closed_by_server(self.connection)
        ):
            super().close_if_unusable_or_obsolete()

    def _living_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's own check would cost every request a statement."""
        while (
            _is_closed_by_server(connection := super().get_new_connection(conn_params))
            and self.pool
        ):
            connection.close()
            self.pool.putconn(connection)  # which replaces it
        return connection

    def _ask_server(self, conn_params: dict[str, Any]) -> None:
        if probe(conn_params).wait() != pq.Ping.OK:
            _is_down.set()
            return
        _is_down.clear()
        if self.pool:
            self.pool.check()  # those from before a restart are dead


def _is_closed_by_server(connection: Connection) -> bool:
    """The server has nothing to say to an idle connection but goodbye."""
    if connection.closed:
        return True
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))
