"""Settings for the data folder, the secret key, the database and the cache."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import environ

from buttonmen_site import data_folder
from buttonmen_site.settings import environment

SOURCE_TREE = data_folder.SOURCE_TREE


def _data_folder() -> Path:
    """Create the data folder, make our files private, and return it. Exit if unwritable."""
    folder = data_folder.path()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (os.access(folder, os.W_OK) and folder.is_dir()):
        environment.refuse("BUTTONMEN_DATA", f"must be a folder you can write to; {folder} is not")
    data_folder.make_private(folder)
    return folder


def _secret_key(file: Path) -> str:
    """Return SECRET_KEY from the environment, or else from `file`, which is created if missing."""
    if given := environment.text("SECRET_KEY"):
        if len(given) < 32:
            environment.refuse("SECRET_KEY", "must be at least 32 random characters")
        return given
    try:
        if not file.exists():
            _write_once(file, secrets.token_urlsafe(48))
        key = file.read_text().strip()
    except OSError as error:
        environment.refuse("SECRET_KEY", f"is not set, and {file} can't be used: {error.strerror}")
    except UnicodeError:
        environment.refuse("SECRET_KEY", f"is not set, and {file} is not text")
    return key or environment.refuse("SECRET_KEY", f"is not set, and {file} is empty")


def _write_once(file: Path, secret: str) -> None:
    """Link a finished, private file into place: of several racing processes, the first wins."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(secret)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            file.hardlink_to(draft.name)


def _postgresql() -> dict[str, Any] | None:
    """Return the database settings for DATABASE_URL, or None if it is unset."""
    example = "postgres://user:password@host:5432/database"
    url = environment.url(
        "DATABASE_URL", ["postgres", "postgresql"], like=example, needs_host=False
    )
    if url is None:
        return None
    if not url.path.strip("/"):
        environment.refuse("DATABASE_URL", f"must name a database, like {example}")
    database = environ.Env.db_url_config(environment.text("DATABASE_URL"))  # type: ignore[no-untyped-call]
    # The timeouts are short because our backend does the waiting, and only for a server that is up.
    pool = {"min_size": 2, "max_size": 10, "timeout": 1, "reconnect_timeout": 1}
    given = database.get("OPTIONS", {})
    is_pooled = given.pop("pooler", None)
    if is_pooled not in (None, "transaction"):
        environment.refuse("DATABASE_URL", "must have pooler=transaction, or no pooler option")
    options = {
        "connect_timeout": 5,
        "keepalives_idle": 10,  # so that a server which vanished silently is noticed too
        "pool": pool,
        # Only infra.prepared sends any that can be prepared.
        "prepare_threshold": None if is_pooled else 0,
    }
    return {
        **database,
        "ENGINE": "infra.internals.postgresql_backend",
        "HOST": unquote(database.get("HOST") or ""),  # %2Frun is a socket's folder
        "CONN_MAX_AGE": 0,
        "OPTIONS": given | options,
        "DISABLE_SERVER_SIDE_CURSORS": bool(is_pooled),
    }


def _sqlite(file: Path) -> dict[str, Any]:
    """Return the database settings for this SQLite file."""
    return {
        "ENGINE": "infra.internals.sqlite_backend",
        "NAME": file,
        "CONN_MAX_AGE": None,  # each new connection would read the whole schema
        "OPTIONS": {
            # SQLite has no row locks. Taking the write lock at BEGIN makes racing moves queue.
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL",
            "timeout": 20,
        },
    }


BUTTONMEN_DEMO = environment.is_demo()
BUTTONMEN_DATA = _data_folder()
SECRET_KEY = _secret_key(BUTTONMEN_DATA / "secret-key")
FILE_UPLOAD_PERMISSIONS = 0o600  # collected static files are the only ones stored

DATABASES = {"default": _postgresql() or _sqlite(BUTTONMEN_DATA / "buttonmen.sqlite3")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Sign-in throttling counts here. It must be shared by all processes and work while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
}
