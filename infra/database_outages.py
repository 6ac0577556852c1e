"""Recognise the errors that mean that the database is unreachable, or its disk is full."""

import errno
import sqlite3
from threading import Event

from django.db import OperationalError, connection

OUTAGE = "The site cannot reach its database just now. Try again in a moment."
DISK_FULL = "The site's database has no room on its disk, so nothing can be saved. Try again later."
RETRY_AFTER = "5"  # seconds

# Set when a write by this process finds no room on disk. The heartbeat clears it when there is.
disk_was_full = Event()

# SQLite calls a full disk FULL, but a quota, a limit on file size or a full index an I/O error.
_SQLITE_FULL = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
_SQLITE_UNUSABLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
}


def is_outage(error: BaseException | None) -> bool:
    """Return True if the database is away, busy, full or stopping, and no query is wrong."""
    if not isinstance(error, OperationalError):
        return False
    if connection.vendor == "sqlite":
        family = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
        return is_disk_full(error) or family in _SQLITE_UNUSABLE
    state = getattr(error.__cause__, "sqlstate", None)  # none, if no server answered
    return state is None or state.startswith(("08", "53", "57P", "58030"))


def is_disk_full(error: BaseException | None) -> bool:
    """Return True if a file or the database could not be written for lack of room."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    cause = getattr(error, "__cause__", None)
    return (
        getattr(cause, "sqlstate", None) == "53100"
        or getattr(cause, "sqlite_errorcode", None) in _SQLITE_FULL
    )


def note_outage(error: BaseException | None) -> str:
    """Remember a full disk for the health check, and return what to tell the player."""
    if not is_disk_full(error):
        return OUTAGE
    disk_was_full.set()
    return DISK_FULL
