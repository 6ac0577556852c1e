"""Read flavour text from a text file, or from a sheet with a row for each button."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from buttonmen.catalogue import fold
from games.catalogue.importing.columns import meaning_of
from games.catalogue.importing.rows import UnreadableFile
from games.catalogue.importing.spreadsheets import LINES_SAMPLED, SEPARATORS, csv_lines
from games.models.buttons import MAX_DESCRIPTION_LENGTH

_TEXT_HEADING = re.compile(r"(flavou?r)?(text)?|description|bio")


class SheetRow(NamedTuple):
    number: int
    name: str
    set: str
    text: str
    has_extra_cells: bool


def clean_text(text: str) -> str:
    """Return the text as a button's description, or raise `UnreadableFile`."""
    lines = (re.sub(r"[\s\0-\x1f\x7f-\x9f]+", " ", line).strip() for line in text.splitlines())
    cleaned = "\n".join(lines).strip()
    if not cleaned:
        raise UnreadableFile("It has no text.")
    if len(cleaned) > MAX_DESCRIPTION_LENGTH:
        raise UnreadableFile(
            f"It has {len(cleaned):,} characters, and the limit is {MAX_DESCRIPTION_LENGTH:,}."
        )
    return cleaned


def read_sheet(text: str) -> Iterator[SheetRow]:
    """Yield the rows below a sheet's headings, or raise `UnreadableFile`."""
    separator, header_number, header = _find_header(text)
    meanings = list(map(_meaning, header))
    if twice := [each for each in ("name", "set", "text") if meanings.count(each) > 1]:
        raise UnreadableFile(f"Line {header_number} has two headings for the {twice[0]}.")
    for number, typed in csv_lines(text, separator):
        cells = [cell.strip() for cell in typed]
        is_comment = cells[0].startswith("#") and not any(cells[1:])
        if number > header_number and cells[: len(header)] != header and not is_comment:
            row = dict(zip(meanings, cells, strict=False))
            name, button_set, flavour = (row.get(each, "") for each in ("name", "set", "text"))
            yield SheetRow(number, name, button_set, flavour, any(cells[len(header) :]))


def _find_header(text: str) -> tuple[str, int, list[str]]:
    """Return the sheet's separator, and the number and cells of its line of headings."""
    for separator in SEPARATORS:
        with suppress(UnreadableFile):
            for number, cells in islice(csv_lines(text, separator), LINES_SAMPLED):
                if {"name", "text"} <= set(map(_meaning, cells[:100])):
                    while not cells[-1].strip():
                        cells.pop()
                    return separator, number, [cell.strip() for cell in cells]
    raise UnreadableFile("A sheet needs the headings 'Name' and 'Flavour text'.")


def _meaning(heading: str) -> str:
    plain = re.sub(r"[\W_]", "", fold(heading))
    return "text" if plain and _TEXT_HEADING.fullmatch(plain) else meaning_of(heading)
