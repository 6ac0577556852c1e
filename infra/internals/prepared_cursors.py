"""Run the SQL of `infra.prepared`. On PostgreSQL, each statement has a cursor that prepares it."""

from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

MAX_CACHED_CURSORS = 50  # for each connection to PostgreSQL


def execute(sql: str, params: Sequence[Any]) -> Any:
    """Run the statement and return its cursor, which the caller must not close."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    cursor = _cached_cursor(database, sql) if database.vendor == "postgresql" else database.cursor()
    cursor.execute(sql, params)
    return cursor


def _cached_cursor(database: Any, sql: str) -> Any:
    """Return this statement's own cursor, which remembers how to convert each column."""
    database.ensure_connection()
    cursors = vars(database.connection).setdefault("cached_cursors", {})
    if sql not in cursors:
        if len(cursors) >= MAX_CACHED_CURSORS:
            cursors.clear()
        with database.wrap_database_errors:
            cursors[sql] = _new_cursor(database.connection)
    return database._prepare_cursor(cursors[sql])


def _new_cursor(connection: Any) -> Any:
    """Return a cursor that sends values apart from the SQL, so PostgreSQL plans it only once."""
    import psycopg  # it is 9 MB, which a site on SQLite does without
    from django.db.backends.postgresql.base import ServerBindingCursor

    cursor: Any = ServerBindingCursor(connection)  # type: ignore[call-arg]
    # Django parses times in Python, only to give them the zone that the connection has anyway.
    times = psycopg.adapters.types["timestamptz"].oid
    cursor.adapters.register_loader(times, psycopg.adapters.get_loader(times, cursor.format))
    return cursor
