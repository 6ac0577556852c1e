"""Lock files in the data folder. The system releases them when their process ends in any way."""

import fcntl
from typing import IO

from django.conf import settings


def acquire(name: str, *, shared: bool = False, wait: bool = False) -> IO[bytes]:
    """Return a file that holds the lock until it is closed. Raise BlockingIOError if it is held."""
    path = settings.BUTTONMEN_DATA / f".{name}.lock"
    try:
        file: IO[bytes] = path.open("a+b")
    except OSError as error:
        raise SystemExit(f"Can't open {path}: {error.strerror}.") from None
    kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    try:
        fcntl.flock(file, kind if wait else kind | fcntl.LOCK_NB)
    except BaseException:
        file.close()
        raise
    return file
