"""Reading environment variables. A blank one is unset, and a malformed one stops the start."""

import os
from collections.abc import Collection
from typing import NoReturn
from urllib.parse import SplitResult, urlsplit


def refuse(name: str, complaint: str) -> NoReturn:
    # Django would swallow an ImproperlyConfigured, or bury its sentence under a traceback.
    raise SystemExit(f"{name} {complaint}.")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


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
    except ValueError:
        refuse(name, complaint)
    if parts.scheme not in schemes or port == 0 or (needs_host and not parts.hostname):
        refuse(name, complaint)
    return parts
