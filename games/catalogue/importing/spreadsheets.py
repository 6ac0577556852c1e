"""Reading a table of name, set and recipe, as spreadsheets save it."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import dropwhile, islice
from typing import NamedTuple

from buttonmen.catalogue import fold
from buttonmen.typed_recipes import LONGEST_TYPED
from buttonmen.words import listed
from games.catalogue.importing.rows import Reading, Row, UnreadableFile

_SEPARATORS = ",;\t|"
_LINES_SAMPLED = 50
_NEEDED = ("name", "set", "recipe")
_HEADINGS = {
    "name": ("name", "button", "buttonname"),
    "set": ("set", "buttonset", "setname"),
    "recipe": ("recipe", "dice", "buttonrecipe"),
    "legal": ("legal", "legality", "tournamentlegal", "istournamentlegal", "tournament", "tl"),
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_ANSWERS = {
    "": None,
    **dict.fromkeys(["yes", "y", "true", "t", "1", "x", "legal", "\N{CHECK MARK}"], True),
    **dict.fromkeys(["no", "n", "false", "f", "0", "not legal"], False),
}


class _Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def columns(self) -> list[str]:
        """What each cell would name, were this a line of headings."""
        return [_COLUMNS.get(re.sub(r"[\W_]", "", fold(cell)), "") for cell in self.cells]

    @property
    def is_header(self) -> bool:
        return len(set(self.columns) & set(_NEEDED)) > 1

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def read_table(text: str, most_rows: int) -> Reading:
    separator = max(_SEPARATORS, key=lambda each: _fit(text, each))
    lines = list(islice(_lines(text, separator), most_rows + _LINES_SAMPLED + 1))
    if header := next((line for line in lines[:_LINES_SAMPLED] if line.is_header), None):
        columns = _checked_columns(header)
        body = [line for line in lines if line.number > header.number]
    else:
        columns = list(_HEADINGS)
        body = list(dropwhile(lambda line: line.filled == 1, lines)) or lines
    first = header or next(iter(body), None)
    titles = [line.number for line in lines if first and line.number < first.number]
    return Reading(
        [_row(line, columns) for line in body if not header or line.columns != columns],
        [f"Line {number} was taken for a title." for number in titles],
    )


def _fit(text: str, separator: str) -> tuple[bool, int]:
    """How well a separator explains the first lines. Commas abound in recipes, so look for more."""
    sample: list[_Line] = []
    with suppress(UnreadableFile):
        sample.extend(islice(_lines(text, separator), _LINES_SAMPLED))
    uncut = [line for line in sample if not re.search("[;\t]", "".join(line.cells[:2]))]
    return any(line.is_header for line in sample), sum(line.filled > 2 for line in uncut)


def _lines(text: str, separator: str) -> Iterator[_Line]:
    """Each line that says something, and is no comment."""
    reader = csv.reader(
        StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 1
    try:
        for cells in reader:
            line = _Line(number, [cell.strip() for cell in _mend_twins(cells, separator)])
            if line.filled and not (line.filled == 1 and line.cells[0].startswith("#")):
                yield line
            number = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableFile(
            f"Line {number} is not CSV: {error}. Check its quotation marks."
        ) from None


def _mend_twins(cells: Sequence[str], separator: str) -> list[str]:
    """A file typed by hand leaves the comma of `(8,12)` or `{p,s}` unquoted."""
    mended: list[str] = []
    for cell in cells:
        if separator == "," and mended and _stops_inside_a_die(mended[-1]):
            mended[-1] += f",{cell}"
        else:
            mended.append(cell)
    return mended


def _stops_inside_a_die(cell: str) -> bool:
    return len(cell) < LONGEST_TYPED and bool(re.search(r"(\( ?\w{1,2} ?|\{[^{}()]*)$", cell))


def _checked_columns(header: _Line) -> list[str]:
    columns = header.columns
    if missing := [column for column in _NEEDED if column not in columns]:
        raise UnreadableFile(f"Line {header.number} has no heading for the {listed(missing)}.")
    if twice := [column for column in _HEADINGS if columns.count(column) > 1]:
        raise UnreadableFile(f"Line {header.number} has two headings for the {listed(twice)}.")
    return columns


def _row(line: _Line, columns: Sequence[str]) -> Row:
    cells = dict(zip(columns, line.cells, strict=False))
    name, button_set, recipe, legal = (cells.get(column, "") for column in _HEADINGS)
    fault = ""
    if any(line.cells[len(columns) :]):
        fault = "It has more cells than there are columns. Put a recipe with commas in quotes."
    elif "recipe" not in cells:
        fault = "It needs a name, a set and a recipe, separated by commas, semicolons or tabs."
    elif fold(legal) not in _ANSWERS:
        fault = f"Tournament legality is yes or no, not {legal!r}."
    legality = _ANSWERS.get(fold(legal))
    return Row(f"Line {line.number}", name, button_set, recipe, legality, fault=fault)
