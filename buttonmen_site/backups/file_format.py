"""Read and write backup files: gzipped JSON lines of a `Header`, many `Rows`, and an `End`.

Every later release must read format 1.
"""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import msgspec
from django.core.management import CommandError

from buttonmen_site.atomic_files import atomic_write

FORMAT = 1
FILE_PREFIX = b'{"type":"Button Men backup",'
MAX_LINE_BYTES = 256 * 1024 * 1024  # bytes


class Table(msgspec.Struct):
    columns: list[str]
    last_id: int | None  # the highest ever given, though its row may be gone


class Header(msgspec.Struct, tag="Button Men backup"):
    format: int
    made_at: datetime
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]


class Rows(msgspec.Struct, tag=True):
    table: str
    rows: list[list[msgspec.Raw]]  # most of a site is JSON already, and is copied unparsed


class End(msgspec.Struct, tag=True):
    rows: int


class _FormatOnlyHeader(msgspec.Struct):
    format: int


def write(file: Path, header: Header, batches: Iterable[Rows]) -> int:
    """Write a backup file, and return the number of rows."""
    count = 0
    with (
        atomic_write(file) as draft,
        gzip.GzipFile("", "wb", compresslevel=3, fileobj=draft) as packed,
    ):
        packed.write(_encode_line(header))
        for batch in batches:
            packed.write(_encode_line(batch))
            count += len(batch.rows)
        packed.write(_encode_line(End(count)))
    return count


def read_header(file: Path) -> Header:
    with _open_backup(file) as packed:
        return _parse_header(file, packed)


def read_rows(file: Path) -> Iterator[Rows]:
    """Yield each batch of rows. The file is known to be intact only after the last one."""
    with _open_backup(file) as packed:
        tables, count = _parse_header(file, packed).tables, 0
        decoder = msgspec.json.Decoder(Rows | End)
        while isinstance(batch := decoder.decode(_read_line(packed)), Rows):
            table = tables.get(batch.table)
            if not table or any(len(row) != len(table.columns) for row in batch.rows):
                raise CommandError(f"{file} is damaged: rows of {batch.table} do not fit it.")
            count += len(batch.rows)
            yield batch
        if packed.read(1):  # and at the true end, gzip tests its checksum
            raise CommandError(f"{file} is damaged: there is more after its end.")
        if count != batch.rows:
            raise CommandError(f"{file} is damaged: it has {count:,} rows of {batch.rows:,}.")


def _encode_line(part: msgspec.Struct) -> bytes:
    return msgspec.json.encode(part) + b"\n"


@contextmanager
def _open_backup(file: Path) -> Iterator[gzip.GzipFile]:
    """Open the file for reading, and turn any failure into a `CommandError` that explains it."""
    try:
        with gzip.open(file) as packed:
            yield packed
    except EOFError:
        raise CommandError(f"{file} is cut short: the end of the backup is missing.") from None
    except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise CommandError(f"{file} is damaged: {error}.") from None
    except OSError as error:
        raise CommandError(f"Can't read {file}: {error.strerror}.") from None


def _parse_header(file: Path, packed: gzip.GzipFile) -> Header:
    try:
        start = packed.read(len(FILE_PREFIX))
    except gzip.BadGzipFile:
        raise CommandError(f"{file} is not a Button Men backup, which is a gzip file.") from None
    if start != FILE_PREFIX:
        raise CommandError(f"{file} is {'not a Button Men backup' if start else 'empty'}.")
    line = start + _read_line(packed)
    if msgspec.json.decode(line, type=_FormatOnlyHeader).format > FORMAT:
        raise CommandError(f"{file} was made by a later release. Restore it with that one.")
    return msgspec.json.decode(line, type=Header)


def _read_line(packed: gzip.GzipFile) -> bytes:
    """Return the next whole line, or raise `EOFError` if it is cut short or too long."""
    line = packed.readline(MAX_LINE_BYTES)
    if not line.endswith(b"\n"):
        raise EOFError
    return line
