"""Execute SQL, on PostgreSQL through a cached cursor that binds values on the server."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

MAX_CACHED_CURSORS = 50  # cursors, for each connection to PostgreSQL


def execute(sql: str, params: Sequence[Any]) -> Any:
    """Execute the SQL and return the cursor, which the caller must not close."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    cursor = _cached_cursor(database, sql) if database.vendor == "postgresql" else database.cursor()
    cursor.execute(sql, params)
    return cursor


def _cached_cursor(database: Any, sql: str) -> Any:
    """Return the cursor kept for this statement, which remembers how to convert its columns."""
    database.ensure_connection()
    kept = vars(database.connection).setdefault("kept_cursors", {})
    if sql not in kept:
        if len(kept) >= MAX_CACHED_CURSORS:
            kept.clear()
        with database.wrap_database_errors:
            kept[sql] = _new_cursor(database.connection)
    return database._prepare_cursor(kept[sql])


def _new_cursor(connection: Any) -> Any:
    """Return a server-binding cursor. With Django's usual one, PostgreSQL plans every call."""
    import psycopg  # it is 9 MB, which the default set-up does without
    from django.db.backends.postgresql.base import ServerBindingCursor

    cursor: Any = ServerBindingCursor(connection)  # type: ignore[call-arg]
    # Django reads times in Python, only to give them the zone that the connection has anyway.
    times = psycopg.adapters.types["timestamptz"].oid
    cursor.adapters.register_loader(times, psycopg.adapters.get_loader(times, cursor.format))
    return cursor
