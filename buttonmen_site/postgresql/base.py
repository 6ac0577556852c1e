"""Django's own backend, but quick to say that the server is down, and to see that it is back.

The pool cannot tell a server that is down from one that is busy, and would make every request
wait as long for either. So it is given a short timeout, after which we ask the server.
"""

import select
import time
from threading import Event, Lock
from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection, OperationalError, pq
from psycopg.conninfo import make_conninfo
from psycopg_pool import PoolTimeout

from buttonmen_site import threads

PATIENCE = 20  # seconds for which to wait for a turn at a server that is up

_is_down = Event()
_asking = Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        give_up_at, has_tried_login = time.monotonic() + PATIENCE, False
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
        if not (threads.is_usual() and is_idle and not _was_hung_up_on(self.connection)):
            super().close_if_unusable_or_obsolete()

    def _living_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's own check would cost every request a statement."""
        while _was_hung_up_on(connection := super().get_new_connection(conn_params)) and self.pool:
            connection.close()
            self.pool.putconn(connection)  # which replaces it
        return connection

    def _ask_server(self, conn_params: dict[str, Any]) -> None:
        """One thread asks for all, since a host that has vanished takes seconds not to answer."""
        if not _asking.acquire(blocking=False):
            return
        try:
            if _accepts_connections(conn_params):
                self.pool.check()  # those from before a restart are dead
                _is_down.clear()
            else:
                _is_down.set()
        finally:
            _asking.release()


def _was_hung_up_on(connection: Connection) -> bool:
    """The server has nothing to say to an idle connection but goodbye."""
    watcher = select.poll()
    watcher.register(connection, select.POLLIN)
    return bool(watcher.poll(0))


def _accepts_connections(conn_params: dict[str, Any]) -> bool:
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    address = make_conninfo(**{name: conn_params[name] for name in known & conn_params.keys()})
    return pq.PGconn.ping(address.encode()) == pq.Ping.OK
