"""Two corrections to allauth's rate limits, for which it has no setting or hook."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.core.internal import ratelimit
from django.core.cache import cache
from django.http import HttpRequest

from infra.named_locks import locked_transaction


def install() -> None:
    """Replace allauth's functions with ours."""
    ratelimit.cache_lock = _database_lock
    ratelimit.clear = _clear_own_counts


@contextmanager
def _database_lock(cache_key: str) -> Iterator[bool]:
    """Wait for the lock on a count, and hold it until the transaction ends.

    allauth polls for a lock in the cache, and after a second without it refuses the request as if
    the limit were reached.
    """
    with locked_transaction(cache_key):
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
