"""A lock for something that has no row of its own to lock."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_LOCK_CLASS = 429  # keeps these apart from the site's other advisory locks


@contextmanager
def locked_transaction(name: str) -> Iterator[None]:
    """Start a transaction, wait for the lock with this name, and hold it until the end.

    SQLite needs only the transaction, as it runs one at a time.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            number = zlib.crc32(name.encode()) >> 1  # it must fit a signed 32-bit integer
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LOCK_CLASS, number])
        yield
