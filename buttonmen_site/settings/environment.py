"""Reading environment variables. A blank one is unset, and a malformed one stops the start."""

import os
import re
import sys
from collections.abc import Collection
from difflib import get_close_matches
from typing import NoReturn
from urllib.parse import SplitResult, urlsplit

from buttonmen_site import data_folder

_in_file = data_folder.load_settings_file()  # every setting is read through this module
_asked_for: set[str] = set()
is_demo = data_folder.is_demo

# The demo must not reach anything that belongs to a real site.
_IGNORED_IN_DEMO = {"DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SECRET_KEY"}


def refuse(name: str, complaint: str) -> NoReturn:
    # Django would swallow an ImproperlyConfigured, or bury its sentence under a traceback.
    raise SystemExit(f"{name} {complaint}.")


def warn_of_mistyped_names() -> None:
    """Call this after the settings are read. Other names may be for a library, such as libpq."""
    for name in sorted(_in_file - _asked_for):
        for meant in get_close_matches(name, _asked_for, n=1, cutoff=0.87):
            sys.stderr.write(
                f"Warning: {name} in {data_folder.SETTINGS_FILE} is not a setting. "
                f"Did you mean {meant}?\n"
            )


def text(name: str) -> str:
    _asked_for.add(name)
    if is_demo() and name in _IGNORED_IN_DEMO:
        return ""
    value = os.environ.get(name, "").strip()
    if re.search("[\ud800-\udfff]", value):
        refuse(name, "must be text in UTF-8")
    return value


def switch(name: str, *, default: bool) -> bool:
    if text(name).lower() not in ("", "on", "off"):
        refuse(name, f"must be on or off, not {text(name)!r}")
    return text(name).lower() == "on" if text(name) else default


def seconds(name: str, *, default: float, most: int) -> float:
    complaint = f"must be a number of seconds from 0 to {most}, not {text(name)!r}"
    try:
        number = float(text(name) or default)
    except ValueError:
        refuse(name, complaint)
    if not 0 <= number <= most:
        refuse(name, complaint)
    return number


def url(
    name: str, schemes: Collection[str], *, like: str, needs_host: bool = True
) -> SplitResult | None:
    """The variable as a URL. A complaint never repeats it, as it may hold a password."""
    if not text(name):
        return None
    complaint = f"must look like {like}"
    try:
        parts = urlsplit(text(name))
        port = parts.port
        if needs_host:
            (parts.hostname or "").encode("idna")  # as it will be to look it up
    except ValueError:
        refuse(name, complaint)
    if parts.scheme not in schemes or port == 0 or (needs_host and not parts.hostname):
        refuse(name, complaint)
    if needs_host and " " in (parts.hostname or ""):
        refuse(name, complaint)
    if "@" not in parts.netloc and ":" in parts.netloc and _has_stray_at(parts):
        refuse(name, "must have its password's punctuation percent-encoded, like %23 for #")
    return parts


def _has_stray_at(parts: SplitResult) -> bool:
    """A `/`, `?` or `#` in a password ends the host early, and leaves the real one further on."""
    return "@" in parts.path + parts.fragment + parts.query.partition("=")[0]
