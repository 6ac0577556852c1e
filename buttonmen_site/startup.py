"""Getting the database and the static files ready to serve."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import DatabaseError, connection

PREPARING = 0xB077  # names our advisory lock; any number would do


def prepare() -> None:
    with database_to_ourselves():
        call_command("migrate", interactive=False, verbosity=0)
        _collect_static_files()


def check_database() -> None:
    """Stop, with the reason, unless it answers."""
    if connection.vendor != "sqlite":
        _connect_to_postgresql().close()
        return
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        file = connection.settings_dict["NAME"]
        raise SystemExit(f"Can't open the database {file}: {error}.") from None


@contextmanager
def database_to_ourselves() -> Iterator[None]:
    """Check that the database answers, and make processes that would migrate it take turns."""
    if connection.vendor == "sqlite":
        check_database()
        yield
        return
    with _connect_to_postgresql() as lock:
        lock.execute("SELECT pg_advisory_lock(%s)", [PREPARING])
        yield
    connection.close()


def _connect_to_postgresql() -> Any:
    import psycopg  # 9 MB, which a site on SQLite is spared

    # Not through the pool, which would retry for a long time and then hide the reason.
    try:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        reason = str(error).splitlines()[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
        raise SystemExit(f"Can't reach the database in DATABASE_URL: {reason}.") from None


def _collect_static_files() -> None:
    """Hash and compress them, unless nothing has changed since the last start."""
    record = settings.STATIC_ROOT / ".sources"
    sources = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            with storage.open(name) as file:
                sources.update(name.encode() + file.read())
    if not record.exists() or record.read_text() != sources.hexdigest():
        call_command("collectstatic", interactive=False, verbosity=0)
        record.write_text(sources.hexdigest())
