"""Find the data folder, read its settings.env, and keep its files private.

The command line needs these before the settings are loaded, so this imports none of them.
"""

import os
import re
import shlex
import stat
from contextlib import suppress
from io import StringIO
from pathlib import Path

_root = Path(__file__).resolve().parents[1]
# None when installed from a wheel, which carries templates and static files inside this package.
SOURCE_TREE = _root if (_root / "manage.py").exists() else None

SETTINGS_FILE = "settings.env"
MAX_SETTINGS_FILE_BYTES = 65_536  # bytes
_OUR_FILES = ["buttonmen.sqlite3*", "secret-key*", "mail", "mail/*.eml", "static", SETTINGS_FILE]


def is_demo() -> bool:
    """Return True under `serve --demo`, which sets a variable before the settings are read."""
    return os.environ.get("BUTTONMEN_DEMO") == "1"


def path() -> Path:
    """Return the data folder's path. The demo has its own folder beside it."""
    default = SOURCE_TREE / "data" if SOURCE_TREE else "~/.local/share/buttonmen"
    try:
        folder = Path(os.environ.get("BUTTONMEN_DATA", "").strip() or default)
        folder = folder.expanduser().resolve()
    except RuntimeError:
        raise SystemExit(
            "BUTTONMEN_DATA must be a folder, with no unknown ~ or loop of links."
        ) from None
    return folder.parent / f"{folder.name}-demo" if is_demo() else folder


def make_private(folder: Path) -> None:
    """Remove other users' access to our files. The folder may be shared, so it is left alone."""
    for pattern in _OUR_FILES:
        for file in folder.glob(pattern):
            with suppress(OSError):  # it has just gone, or is another user's
                if (mode := stat.S_IMODE(file.stat().st_mode)) & 0o077:
                    file.chmod(mode & 0o700)


def load_settings_file() -> set[str]:
    """Give each variable that is unset or blank its value from the file. Return its names."""
    values = _read_settings(path() / SETTINGS_FILE)
    for name, value in values.items():
        if not os.environ.get(name, "").strip():
            os.environ[name] = value
    return set(values)


def _read_settings(file: Path) -> dict[str, str]:
    """Parse the file. An error never repeats a line, as it may hold a password."""
    try:
        if file.stat().st_size > MAX_SETTINGS_FILE_BYTES:
            raise SystemExit(f"{file} must be at most {MAX_SETTINGS_FILE_BYTES:,} bytes.")
        lines = file.read_text("utf-8-sig").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise SystemExit(f"Can't read {file}: {error.strerror}.") from None
    except UnicodeError:
        raise SystemExit(f"{file} must be text in UTF-8.") from None
    values = {}
    for number, line in enumerate(map(str.strip, lines), start=1):
        if not line or line.startswith("#"):
            continue
        if not (match := re.fullmatch(r"([A-Z][A-Z0-9_]*)=([^\0]*)", _only_word(line))):
            raise SystemExit(
                f"Line {number} of {file} must be like NAME=value, or NAME='with spaces'."
            )
        if match[1] in ("BUTTONMEN_DATA", "BUTTONMEN_DEMO"):
            raise SystemExit(f"Line {number} of {file} can't set {match[1]}, which finds the file.")
        values[match[1]] = match[2]
    return values


def _only_word(line: str) -> str:
    """Return the line's one word as a shell reads it, or "" if more than a comment follows."""
    stream = StringIO(line.removeprefix("export "))
    words = shlex.shlex(stream, posix=True)
    words.whitespace_split, words.commenters = True, ""  # a # within a word is part of it
    try:
        word = words.get_token() or ""
    except ValueError:
        return ""
    return word if stream.read().lstrip()[:1] in ("", "#") else ""
