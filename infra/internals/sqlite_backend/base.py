"""Django's SQLite backend, changed so that a process's transactions queue on a lock.

Otherwise a transaction that finds the file busy sleeps for up to 100 ms, and newer ones overtake
it.
"""

import sqlite3
from threading import Lock
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

MIN_SQLITE_VERSION = (3, 35)  # the first that returns the ids of inserted rows

_transaction_locks: dict[str, Lock] = {}  # by file


class DatabaseWrapper(base.DatabaseWrapper):
    _held_lock: "Lock | None" = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if sqlite3.sqlite_version_info < MIN_SQLITE_VERSION:
            major, minor = MIN_SQLITE_VERSION
            raise SystemExit(
                f"Button Men needs SQLite {major}.{minor} or later, and this Python has "
                f"{sqlite3.sqlite_version}. Use a Python with a newer one, or set DATABASE_URL."
            )
        return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        """Wait for this process's lock on the database file, then begin a transaction."""
        lock = _transaction_locks.setdefault(str(self.settings_dict["NAME"]), Lock())
        if not lock.acquire(timeout=self.settings_dict["OPTIONS"].get("timeout", 5)):
            busy = sqlite3.OperationalError("database is locked")  # as SQLite itself reports it
            busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
            raise OperationalError(*busy.args) from busy
        self._held_lock = lock
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release_lock()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]  # if it fails, a rollback follows
        self._release_lock()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._release_lock()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._release_lock()

    def _release_lock(self) -> None:
        lock, self._held_lock = self._held_lock, None
        if lock:
            lock.release()
