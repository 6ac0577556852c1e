"""Record which database a data folder belongs to, so that no command opens another by mistake.

The folder's `database` file says "sqlite", or gives the random id that a PostgreSQL database keeps
in a table. The id outlives a change of host or password, and is in no backup: a restored copy is
another database.
"""

import sqlite3
import uuid
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.signals import connection_created

from buttonmen_site.atomic_files import atomic_write
from buttonmen_site.data_folder import SETTINGS_FILE

ID_TABLE = "buttonmen_database"
PLAYER_TABLE = "accounts_player"  # a database with this table is one of ours
SQLITE = "sqlite"


def check_on_connecting() -> None:
    """Run `check` when this process first uses the database, which some commands never do."""
    connection_created.connect(_check_new_connection)


def skip_check() -> None:
    """Cancel `check_on_connecting`."""
    connection_created.disconnect(_check_new_connection)


def _check_new_connection(**signal: Any) -> None:
    """Run `check` on a new connection. Stop checking once it passes; close it if not."""
    try:
        check()
    except SystemExit:
        connection.close()  # a worker's thread survives this, and must not keep the connection
        raise
    skip_check()


def check() -> None:
    """Exit, saying what to do, unless the database is this folder's and is ready for use."""
    if interrupted_restore():
        raise SystemExit(
            "A restore was interrupted as it finished. Run the same restore command again."
        )
    if problem := mismatch():
        raise SystemExit(problem)


def mismatch() -> str | None:
    """Return what to tell the operator if the database is not this folder's."""
    folder = settings.BUTTONMEN_DATA
    paired_id, _, name = _read_marker("database").partition(" ")
    if paired_id not in ("", SQLITE):
        if paired_id == _database_id():
            return None
        is_set = connection.vendor != "sqlite"
        problem = (
            f"The site of {folder} is in {name}, but DATABASE_URL "
            f"{'leads to another database' if is_set else 'is not set'}. "
            f"Set it as the server has it, in {folder / SETTINGS_FILE}."
        )
    elif (
        connection.vendor == "sqlite"
        or not _sqlite_has_players()
        or (not paired_id and _was_served_from_this_folder())
    ):
        return None
    elif _was_served_from_this_folder():
        problem = (
            f"The site of {folder} is in SQLite, but DATABASE_URL is set, and that database holds "
            "the same site. Unset it only if the SQLite file has the newer games."
        )
    else:
        problem = (
            f"The site of {folder} is in SQLite, but DATABASE_URL is set. Unset it, or move the "
            "site: run `manage backup FILE` without it, then `manage restore FILE` with it."
        )
    return (
        f"{problem} For a second site, use another BUTTONMEN_DATA. "
        f"If {describe_database()} really is the one you want, run `manage use_database`."
    )


def pair() -> None:
    """Pair the folder with the database. The caller must hold `startup.migration_lock`."""
    if not _database_id():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"CREATE TABLE IF NOT EXISTS {ID_TABLE} (id text PRIMARY KEY)")
            cursor.execute(f"INSERT INTO {ID_TABLE} VALUES (%s)", [uuid.uuid4().hex])
    if _read_marker("database") != (line := f"{_database_id()} {describe_database()}"):
        _write_marker("database", line)


def describe_database() -> str:
    """Return the configured database's name for a message, with no password."""
    if connection.vendor == "sqlite":
        return "the folder's SQLite file"
    database = connection.settings_dict
    place = database["HOST"] or "this machine"
    port = f":{database['PORT']}" if database["PORT"] else ""
    return f"PostgreSQL ({database['NAME']} on {place}{port})"


def interrupted_restore() -> str:
    """Return the description of the database that an unfinished restore was filling, or ""."""
    return _read_marker("restoring")


def begin_restore() -> None:
    """Mark the folder as being restored, so that `check` fails until `end_restore`."""
    _write_marker("restoring", describe_database())


def end_restore() -> None:
    """Remove the mark that `begin_restore` left in the data folder."""
    (settings.BUTTONMEN_DATA / "restoring").unlink(missing_ok=True)


def _database_id() -> str | None:
    """Return "sqlite", or the id stored in PostgreSQL, or None if it has none yet."""
    if connection.vendor == "sqlite":
        return SQLITE
    return _first_value(ID_TABLE, "id")


def _was_served_from_this_folder() -> bool:
    """Return True if the database has players, and this folder's key signed its sessions.

    A folder from before pairing may still hold the SQLite file that its site moved out of.
    """
    from buttonmen_site.session_engine import secret_key_matches_sessions  # it imports models

    return _first_value(PLAYER_TABLE, "id") is not None and secret_key_matches_sessions()


def _first_value(table: str, column: str) -> str | None:
    """Return the column's value in any one row, or None if the table is empty or missing."""
    if table not in connection.introspection.table_names():
        return None
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {column} FROM {table} LIMIT 1")
        row = cursor.fetchone()
    return str(row[0]) if row else None


def _sqlite_has_players() -> bool:
    file = settings.BUTTONMEN_DATA / "buttonmen.sqlite3"
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file)) as database:
            return bool(database.execute(f"SELECT 1 FROM {PLAYER_TABLE} LIMIT 1").fetchone())
    except sqlite3.Error as error:
        return "no such table" not in str(error)  # a damaged file may well hold a site


def _read_marker(name: str) -> str:
    """Return the text of this file in the data folder, or "" if it is missing."""
    file: Path = settings.BUTTONMEN_DATA / name
    try:
        return file.read_text("utf-8", "replace").strip()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SystemExit(f"Can't read {file}: {error.strerror}.") from None


def _write_marker(name: str, line: str) -> None:
    """Atomically write a one-line file in the data folder, or exit with the reason."""
    file = settings.BUTTONMEN_DATA / name
    try:
        with atomic_write(file) as draft:
            draft.write(f"{line}\n".encode())
    except OSError as error:
        raise SystemExit(f"Can't write {file}: {error.strerror}.") from None
