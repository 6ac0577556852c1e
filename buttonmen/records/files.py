"""Reading and writing a game record as a JSON file, laid out for people to read."""

import json
from pathlib import Path

import msgspec

from buttonmen.records.record import Record, Uncheckable

FORMAT = 1
MAX_FILE_MB = 100

_LINE_WIDTH = 100
_MAX_INDENT_DEPTH = 4  # the file, its moves, one move, its events; then each event has a line


def write_record(record: Record) -> str:
    """Return the record as JSON text."""
    data = msgspec.to_builtins(record, str_keys=True)
    rules = msgspec.structs.asdict(record.rules)  # in full, as a reader will not know the defaults
    return _format_json({"format": FORMAT} | data | {"rules": rules}) + "\n"


def _format_json(data: object, depth: int = 0) -> str:
    """Return JSON that is indented only where a value is too long for one line."""
    line = json.dumps(data, ensure_ascii=False)
    if (
        depth == _MAX_INDENT_DEPTH
        or len(line) <= _LINE_WIDTH
        or not isinstance(data, dict | list | tuple)
    ):
        return line
    if isinstance(data, dict):
        ends, rows = (
            "{}",
            [f'"{key}": {_format_json(each, depth + 1)}' for key, each in data.items()],
        )
    else:
        ends, rows = "[]", [_format_json(each, depth + 1) for each in data]
    indent = "\n" + "  " * depth
    return ends[0] + ",".join(f"{indent}  {row}" for row in rows) + indent + ends[1]


def read_record(path: Path) -> Record:
    """Read a record from a file, or raise `Uncheckable` with the reason."""
    data = _parse_json(_read_bytes(path))
    number = data.get("format") if isinstance(data, dict) else None
    if not isinstance(number, int) or number < 1:
        raise Uncheckable("It is not a game's record: its format is not given as a whole number.")
    if number > FORMAT:
        raise Uncheckable(
            f"It is in format {number}, and this version of Button Men reads format {FORMAT}. "
            "Check it with a newer version."
        )
    try:
        return msgspec.convert(data, Record, str_keys=True)
    except ValueError as error:
        raise Uncheckable(f"It is damaged, or not a game's record: {error}.") from None


def _read_bytes(path: Path) -> bytes:
    """Return the file's contents. Raise `Uncheckable` if unreadable, empty or too large."""
    most = MAX_FILE_MB * 1_000_000
    try:
        with path.open("rb") as file:
            contents = file.read(most + 1)
    except OSError as error:
        raise Uncheckable(f"{error.strerror}.") from None
    if len(contents) > most:
        raise Uncheckable(f"It is larger than {MAX_FILE_MB} MB, which is the limit.")
    if not contents:
        raise Uncheckable("It is empty.")
    return contents


def _parse_json(contents: bytes) -> object:
    try:
        return json.loads(contents)
    except json.JSONDecodeError as error:
        problem = f"It is not JSON, or is cut short: see line {error.lineno}, column {error.colno}."
    except UnicodeDecodeError:
        problem = "It is not text in UTF-8 or UTF-16."
    except (ValueError, RecursionError):
        problem = "It is nested too deeply, or has too long a number, to be a game's record."
    raise Uncheckable(f"{problem} Download it again from the game's replay.")
