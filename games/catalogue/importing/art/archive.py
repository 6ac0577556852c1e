"""Read an uploaded zip within limits that hold whatever its headers claim."""

import struct
import zlib
from contextlib import suppress
from io import SEEK_END
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from games.catalogue.importing.rows import UnreadableFile

MAX_ZIP_MB = 100
MAX_UNPACKED_MB = 250
MAX_ENTRIES = 10_000

_MAX_PATH_LENGTH = 500
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of an entry
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
_DOCUMENT_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml", "Index/Document.iwa"}
# What `zipfile` raises for one damaged file or another.
_DAMAGED = (
    BadZipFile,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
    struct.error,
    zlib.error,
)


def check_zip(file: IO[bytes]) -> "Archive":
    """Open a new upload, or raise `UnreadableFile` if it is no zip or is over a limit."""
    size = file.seek(0, SEEK_END)
    if size > MAX_ZIP_MB * 2**20:
        raise UnreadableFile(f"A zip can be at most {MAX_ZIP_MB} MB. Split it into several.")
    # Counted before it is opened, since `zipfile` loads every entry whatever count is stated.
    file.seek(0)
    blocks = iter(lambda: file.read(2**20), b"")
    if sum(block.count(_DIRECTORY_ENTRY) for block in blocks) > MAX_ENTRIES:
        raise UnreadableFile(
            f"A zip can hold at most {MAX_ENTRIES:,} files and folders. Split it into several."
        )
    archive = Archive(file)
    if any(entry.filename in _DOCUMENT_PARTS for entry in archive.entries):
        raise UnreadableFile("This is a workbook or a document. Save it as CSV, and zip that.")
    if sum(entry.compress_size for entry in archive.entries) > size:
        raise UnreadableFile("This zip is damaged: its files overlap. Make it again.")
    # `read` never gives more than an entry's stated size, so this is the most that is unpacked.
    if sum(entry.file_size for entry in archive.entries) > MAX_UNPACKED_MB * 2**20:
        raise UnreadableFile(
            f"A zip can unpack to at most {MAX_UNPACKED_MB} MB. Split it into several."
        )
    return archive


class Archive:
    """A zip whose entries are known by their indexes. Nothing of it is written to disk."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._zip = ZipFile(file)
        except _DAMAGED:
            raise UnreadableFile(
                "This is not a whole zip. Put the pictures and text in a folder, and compress "
                "that as a .zip file."
            ) from None
        self.entries = self._zip.infolist()

    def files(self) -> list[tuple[PurePosixPath, int]]:
        """Return the files' paths and indexes in order, without those that a system adds."""
        found = []
        for index, entry in enumerate(self.entries):
            name = entry.filename
            if not entry.flag_bits & _UTF8_NAME:
                with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so
                    name = name.encode("cp437").decode()
            path = PurePosixPath(name[-_MAX_PATH_LENGTH:].replace("\\", "/"))
            is_hidden = any(
                (part.startswith(".") and part != "..") or part.lower() in _SYSTEM_FILES
                for part in path.parts
            )
            if path.name and not (is_hidden or name.endswith(("/", "\\"))):
                found.append((path, index))
        return sorted(found)

    def read(self, index: int, max_kb: int) -> bytes:
        """Return an entry's contents, or raise `UnreadableFile`."""
        entry = self.entries[index]
        if entry.file_size > max_kb * 1024:
            limit = f"{max_kb // 1024} MB" if max_kb >= 1024 else f"{max_kb} KB"
            raise UnreadableFile(f"A file of this kind can be at most {limit}.")
        if entry.flag_bits & _ENCRYPTED:
            raise UnreadableFile("It has a password. Make the zip without one.")
        # `zipfile` unpacks the other methods with no bound on what one block becomes.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise UnreadableFile("Its compression is unusual. Make the zip with Deflate.")
        try:
            with self._zip.open(entry) as opened:
                return opened.read(entry.file_size + 1)  # with no size, it unpacks up to 1 GB
        except _DAMAGED:
            raise UnreadableFile("It is damaged in the zip. Make the zip again.") from None
