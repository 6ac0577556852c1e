"""Check whether the database has free space again, after a write found the disk full.

The heartbeat cannot tell: it rewrites one row, which may still work when a move does not.
"""

import os
import tempfile

from django.conf import settings
from django.db import connection, transaction

from games.models import Heartbeat
from infra.database_outages import disk_was_full

MIN_FREE_BYTES = 1024 * 1024


def check_free_space() -> None:
    """Raise if any web process has found the disk full, and it still is."""
    marks = Heartbeat.objects.filter(part=Heartbeat.Part.FULL)
    if not marks.exists():
        if not disk_was_full.is_set():
            return
        Heartbeat.note(Heartbeat.Part.FULL)  # so that other processes stop their heartbeats too
    if connection.vendor == "sqlite":
        _write_test_file()
    else:
        _write_test_table()
    marks.delete()


def _write_test_file() -> None:
    """Write and discard `MIN_FREE_BYTES` in the data folder. It raises if the disk is full."""
    with tempfile.TemporaryFile(dir=settings.BUTTONMEN_DATA) as file:
        file.write(os.urandom(MIN_FREE_BYTES))  # a file system might compress zeros away
        file.flush()
        os.fsync(file.fileno())


@transaction.atomic
def _write_test_table() -> None:
    """Fill a table and roll back. It is unlogged, as PostgreSQL stops if it can't write its log."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"CREATE UNLOGGED TABLE room_check_{os.urandom(4).hex()} AS {_FILLER_ROWS_SQL}"
        )
    transaction.set_rollback(True)


_FILLER_ROWS_SQL = f"SELECT repeat('x', 1024) FROM generate_series(1, {MIN_FREE_BYTES // 1024})"
