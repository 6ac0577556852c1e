"""Two corrections to allauth's rate limits, for which it has no setting or hook."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.core.internal import ratelimit
from django.core.cache import cache
from django.db import connection, transaction
from django.http import HttpRequest

_LOCK_CLASS = 429  # keeps these apart from the site's other advisory locks


def install() -> None:
    """Replace allauth's functions with ours."""
    ratelimit.cache_lock = _database_lock
    ratelimit.clear = _clear_own_counts


@contextmanager
def _database_lock(cache_key: str) -> Iterator[bool]:
    """Wait for the lock on a count, and hold it until the transaction ends.

    allauth polls for a lock in the cache, and after a second without it refuses the request as if
    the limit were reached. SQLite needs only the transaction, as it runs one at a time.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            number = zlib.crc32(cache_key.encode()) >> 1  # it must fit a signed 32-bit integer
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LOCK_CLASS, number])
        yield True


def _clear_own_counts(request: HttpRequest, *, app: str, action: str, **whose: Any) -> None:
    """Clear the counts of a name or a user, but not those of their IP address.

    allauth clears both, so each right code would give a guesser another hundred wrong passwords.
    """
    rates = ratelimit.get_rates(app=app, action=action, config=whose.pop("config", None))
    for rate in rates:
        if rate.per != "ip":
            key = ratelimit.get_cache_key(request, app=app, action=action, rate=rate, **whose)
            with _database_lock(key):
                cache.delete(key)
