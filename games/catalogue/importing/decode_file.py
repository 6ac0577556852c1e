"""Decode a file of buttons, detect whether it is JSON or CSV, and parse it into rows."""

import re
from collections.abc import Collection
from typing import BinaryIO

from charset_normalizer import from_bytes

from games.catalogue.importing.buttonweavers import read_reply
from games.catalogue.importing.rows import ParsedFile, UnreadableFile
from games.catalogue.importing.spreadsheets import read_table

MAX_FILE_MB = 5
MAX_ROWS = 10_000

# A few accents in a short list cannot tell one code page from another, so only one is offered.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOISE_THRESHOLD = 100  # recipes are so full of symbols that the library would take them for noise
# What other encodings become in Windows-1252: a run of accents, UTF-8's pairs, a symbol in a word.
_GARBLED = re.compile(r"[^\0-\x7f]{3}|[ÂÃ][\xa0-\xbf]|[¢-ª¬-³¹¼-¾][a-z]")
_MAX_WORDS_SHOWN = 10
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_file(
    file: BinaryIO, encoding: str | None = None, ignored: Collection[str] = ()
) -> ParsedFile:
    """Return the file's rows, or raise `UnreadableFile`. `ignored` names columns to leave out."""
    data = file.read(MAX_FILE_MB * 2**20 + 1)
    if len(data) > MAX_FILE_MB * 2**20:
        raise UnreadableFile(f"A file can be at most {MAX_FILE_MB} MB.")
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise UnreadableFile("This is a workbook or an archive. Save the sheet as CSV.")
    decoded = from_bytes(
        data, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=_NOISE_THRESHOLD
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise UnreadableFile(
            f"This cannot be read as {encoding or 'UTF-8, UTF-16 or Windows-1252'} text. "
            "Save it as UTF-8, or give the name of its encoding with --encoding."
        )
    # Files that were joined together have a byte order mark inside. Old ones end with Ctrl-Z.
    text = str(decoded).replace("\N{BYTE ORDER MARK}", "").removesuffix("\x1a")
    text = re.sub(r"(?m)^```\w*\r?$", "", text)  # as pasted from a forum
    is_json = re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{])', text) or '"buttonName":' in text
    parsed = read_reply(text) if is_json else read_table(text, MAX_ROWS, ignored)
    if not parsed.rows:
        raise UnreadableFile("There are no buttons in this file.")
    if len(parsed.rows) > MAX_ROWS:
        raise UnreadableFile(f"A file can have at most {MAX_ROWS:,} rows.")
    if decoded.encoding == "cp1252" and not (encoding or text.isascii()):
        parsed.notes.append(_check_accents(text))
    return parsed


def _check_accents(text: str) -> str:
    """Return a note that shows how Windows-1252 spells the words, or refuse if it garbles one."""
    words = [word for word in dict.fromkeys(re.split(r'[\s,;|"]', text)) if not word.isascii()]
    if garbled := next(filter(_GARBLED.search, words), None):
        raise UnreadableFile(
            f"This is not UTF-8, and in Windows-1252 it would say {garbled[:40]!r}. "
            "Save it as UTF-8, or give the name of its encoding with --encoding."
        )
    shown = ", ".join(repr(word[:40]) for word in words[:_MAX_WORDS_SHOWN])
    return f"Read as Windows-1252, which gives {shown}. If that is wrong, give --encoding."
