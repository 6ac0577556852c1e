"""From a file's bytes to its rows, whatever saved it."""

import codecs
import re
from contextlib import suppress
from typing import BinaryIO

from games.catalogue.importing.buttonweavers import read_reply
from games.catalogue.importing.rows import Reading, UnreadableFile
from games.catalogue.importing.spreadsheets import read_table

LARGEST_FILE_MB = 5
MOST_ROWS = 10_000

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # first, because it begins like the mark of UTF-16
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WINDOWS = "windows-1252"


def read_file(file: BinaryIO, encoding: str | None = None) -> Reading:
    data = file.read(LARGEST_FILE_MB * 2**20 + 1)
    if len(data) > LARGEST_FILE_MB * 2**20:
        raise UnreadableFile(f"A file can be at most {LARGEST_FILE_MB} MB.")
    if data.startswith(_WORKBOOKS):
        raise UnreadableFile("This is a workbook or an archive. Save the sheet as CSV.")
    used = encoding or _likely_encoding(data)
    text = re.sub(r"(?m)^```\w*\r?$", "", _decode(data, used))  # as pasted from a forum
    is_json = re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{])', text) or '"buttonName":' in text
    reading = read_reply(text) if is_json else read_table(text, MOST_ROWS)
    if not reading.rows:
        raise UnreadableFile("There are no buttons in this file.")
    if len(reading.rows) > MOST_ROWS:
        raise UnreadableFile(f"A file can have at most {MOST_ROWS:,} rows.")
    if used == _WINDOWS and not encoding:
        reading.notes.append("Read as Windows-1252. If accents look wrong, give --encoding.")
    return reading


def _likely_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 4:  # half of each plain letter in UTF-16
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"
    return _WINDOWS


def _decode(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except LookupError:
        raise UnreadableFile(f"There is no text encoding called {encoding}.") from None
    except UnicodeError:
        raise UnreadableFile(
            f"This is not {encoding} text. Save it as UTF-8, or give --encoding."
        ) from None
    if "\0" in text:
        raise UnreadableFile("This is not a text file.")
    # Files that were joined together have a mark in the middle, and old ones end with Ctrl-Z.
    return text.replace("\N{BYTE ORDER MARK}", "").removesuffix("\x1a")
