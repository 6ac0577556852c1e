"""The club's settings, which each process keeps for a few seconds so that pages need no query."""

import time
from math import inf

from django.db import Error

from accounts.models import Club

MAX_AGE = 5  # seconds, so the longest that a change takes to reach every process

_club: Club | None = None
_read_at = -inf


def club() -> Club:
    """Return the settings. If the database cannot be read, the last that were read still hold."""
    global _read_at
    if _club is None:
        return reload()
    if time.monotonic() - _read_at < MAX_AGE:
        return _club
    _read_at = time.monotonic()
    try:
        return reload()
    except Error:
        return _club


def last_read() -> Club:
    """Return the settings without ever asking the database, as an error page must."""
    return _club or Club()


def reload() -> Club:
    """Read the settings again, and return them."""
    global _club, _read_at
    _club, _read_at = Club.objects.first() or Club(), time.monotonic()
    return _club
