"""Read the cells of an .xlsx workbook as text, within limits that hold whatever it claims."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from games.catalogue.importing.art.archive import Archive
from games.catalogue.importing.rows import UnreadableFile, printable

MAX_UNPACKED_MB = 10
MAX_PARTS = 1_000
MAX_TAGS = 1_000_000
MAX_CELLS = 2_000_000  # with the empty ones, and one more for each row
MAX_CHARACTERS = 5_000_000  # a text is stored once, however many cells show it

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SIGNATURES = (_ZIP, _OLD_OFFICE)

_MAX_TITLE_LENGTH = 40
_DAMAGED = "This workbook is damaged. Save it again as .xlsx, or save the sheet as CSV."
_SAVE_AS = "Save the sheet as .xlsx or CSV."
_COPY_OUT = "Copy the buttons to a new workbook, or save the sheet as CSV."


@dataclass
class Sheet:
    title: str
    is_hidden: bool
    rows: dict[int, list[str]] = field(default_factory=dict)  # by number, without blank ones


def read_sheets(data: bytes) -> list[Sheet]:
    """Return the sheets but for empty ones, or raise `UnreadableFile`. Hidden ones get no rows."""
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf_16_le") in data:
            raise UnreadableFile("This file has a password. Save a copy without one.")
        raise UnreadableFile(f"This is an old Office file, such as .xls. {_SAVE_AS}")
    try:
        return [sheet for sheet in _sheets(_unpacked(data)) if sheet.rows or sheet.is_hidden]
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged part
        raise UnreadableFile(_DAMAGED) from error


def _unpacked(data: bytes) -> BytesIO:
    """Return a copy with no compression, since openpyxl would unpack any amount."""
    try:
        archive = Archive(BytesIO(data))
    except UnreadableFile:
        raise UnreadableFile(_DAMAGED) from None
    names = [entry.filename for entry in archive.entries]
    if "META-INF/manifest.xml" in names:
        raise UnreadableFile(f"This is an OpenDocument file, such as .ods. {_SAVE_AS}")
    if "xl/workbook.xml" not in names:
        raise UnreadableFile(f"This is an archive or a document, not an .xlsx file. {_SAVE_AS}")
    if len(names) > MAX_PARTS:
        raise UnreadableFile(f"A workbook can have at most {MAX_PARTS:,} parts. {_COPY_OUT}")
    if sum(entry.file_size for entry in archive.entries) > MAX_UNPACKED_MB * 2**20:
        raise UnreadableFile(f"A workbook can unpack to at most {MAX_UNPACKED_MB} MB. {_COPY_OUT}")
    try:
        parts = {name: archive.read(i, MAX_UNPACKED_MB * 1024) for i, name in enumerate(names)}
    except UnreadableFile:
        raise UnreadableFile(_DAMAGED) from None
    if sum(part.count(b"<") for part in parts.values()) > MAX_TAGS:
        raise UnreadableFile(f"A workbook can have at most {MAX_TAGS:,} XML tags. {_COPY_OUT}")
    with ZipFile(copy := BytesIO(), "w") as stored:
        for name, part in parts.items():
            stored.writestr(name, part)
    return copy


def _sheets(file: BytesIO) -> Iterator[Sheet]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    warnings.filterwarnings("ignore", module="openpyxl")  # about formatting that it passes over
    workbook: Any = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    cell_count = characters = 0
    for source in workbook.worksheets:
        sheet = Sheet(printable(source.title, _MAX_TITLE_LENGTH), source.sheet_state != "visible")
        source.reset_dimensions()  # the range that a sheet states may be too large or too small
        for number, cells in enumerate(() if sheet.is_hidden else source.iter_rows(), 1):
            cell_count += len(cells) + 1
            characters += sum(len(cell.value) for cell in cells if isinstance(cell.value, str))
            _check_size(cell_count, characters)
            texts = ["" if cell.value is None else _text(cell) for cell in cells]
            while texts and not texts[-1]:
                texts.pop()
            if texts:
                sheet.rows[number] = texts
        yield sheet


def _check_size(cells: int, characters: int) -> None:
    if cells > MAX_CELLS:
        raise UnreadableFile(
            f"A workbook can have at most {MAX_CELLS:,} cells, with the empty ones. {_COPY_OUT}"
        )
    if characters > MAX_CHARACTERS:
        raise UnreadableFile(
            f"A workbook can have at most {MAX_CHARACTERS:,} characters. {_COPY_OUT}"
        )


def _text(cell: Any) -> str:
    """Return a cell's value much as a spreadsheet would write it in CSV."""
    match cell.value:
        case bool(answer):
            return str(answer).upper()
        case int(number) | float(number):
            return f"{number * 100:.15g}%" if "%" in cell.number_format else f"{number:.15g}"
        case datetime() as moment:
            return str(moment).removesuffix(" 00:00:00")
        case other:  # Excel writes a carriage return as _x000D_
            return str(other).replace("_x000D_", "").replace("\N{BYTE ORDER MARK}", "").strip()
