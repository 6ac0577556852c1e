"""Parse a table of name, set and recipe, from CSV or a workbook's sheets, into rows to import."""

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from io import StringIO
from itertools import dropwhile, islice
from typing import NamedTuple

from buttonmen.catalogue import fold
from buttonmen.english import listed
from buttonmen.lenient_recipes import MAX_TYPED_LENGTH
from games.catalogue.importing.columns import (
    HEADINGS,
    REQUIRED_COLUMNS,
    YES_NO_VALUES,
    Columns,
    is_dice,
    meaning_of,
)
from games.catalogue.importing.rows import ParsedFile, Row, UnreadableFile
from games.catalogue.importing.workbooks import Sheet

SEPARATORS = ",;\t|"
LINES_SAMPLED = 50
_MAX_COLUMNS = 100
_TOO_WIDE = f"A table can have at most {_MAX_COLUMNS} columns."
# What a spreadsheet makes of (4), (8,12) and 4/20.
_NEGATIVE_OR_DATE = re.compile(r"-\d[\d.,]{0,9}|\d{4}-\d\d-\d\d")


class _Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def meanings(self) -> list[str]:
        """Return what each cell would mean if this were the line of headings."""
        return [meaning_of(cell) for cell in self.cells]

    @property
    def is_header(self) -> bool:
        named = set(self.meanings)
        if "die" in named and not any(map(is_dice, self.cells)):  # d4 may be a button's die
            named.add("recipe")
        return len(named & set(REQUIRED_COLUMNS)) > 1

    @property
    def filled(self) -> int:
        """Return the number of cells that are not empty."""
        return sum(map(bool, self.cells))

    @property
    def is_comment(self) -> bool:
        return self.filled == 1 and self.cells[0].startswith("#")


def read_table(text: str, max_rows: int, ignored: Collection[str] = ()) -> ParsedFile:
    """Return the table's rows, detecting its separator, title lines and headings."""
    separator = max(SEPARATORS, key=lambda each: _separator_score(text, each))
    lines = list(islice(_lines(text, separator), max_rows + LINES_SAMPLED + 1))
    return _parse_lines(lines, ignored)


def read_workbook(sheets: Sequence[Sheet], max_rows: int, ignored: Collection[str]) -> ParsedFile:
    """Return the rows of each visible sheet that has headings, or else of the first."""
    visible = [sheet for sheet in sheets if not sheet.is_hidden]
    chosen = [sheet for sheet in visible if _has_headings(sheet)] or visible[:1]
    whole = ParsedFile([])
    for sheet in sheets:
        label = f"Sheet {sheet.title!r}"
        if sheet not in chosen:
            cause = "is hidden" if sheet.is_hidden else "has no headings for name, set and recipe"
            whole.notes.append(f"{label} was left out: it {cause}.")
        elif len(whole.rows) <= max_rows:
            prefix = f"{label}: " if len(visible) > 1 else ""
            try:
                parsed = _parse_sheet(sheet, max_rows, ignored)
            except UnreadableFile as error:
                advice = " To leave a sheet out, hide it." if prefix else ""
                raise UnreadableFile(f"{prefix}{error}{advice}") from None
            whole.rows += [replace(row, place=prefix + row.place) for row in parsed.rows]
            whole.notes += [prefix + note for note in parsed.notes]
    return whole


def _sheet_lines(sheet: Sheet, count: int) -> list[_Line]:
    """Return a sheet's first lines that are not comments."""
    lines = (_Line(number, cells) for number, cells in sheet.rows.items())
    return list(islice((line for line in lines if not line.is_comment), count))


def _has_headings(sheet: Sheet) -> bool:
    return any(line.is_header for line in _sheet_lines(sheet, LINES_SAMPLED))


def _parse_sheet(sheet: Sheet, max_rows: int, ignored: Collection[str]) -> ParsedFile:
    """Parse a sheet with every line as wide as the widest, which is how it is saved as CSV."""
    width = max(map(len, sheet.rows.values()))
    if width > _MAX_COLUMNS:
        raise UnreadableFile(_TOO_WIDE)
    lines = _sheet_lines(sheet, max_rows + LINES_SAMPLED + 1)
    padded = [_Line(number, cells + [""] * (width - len(cells))) for number, cells in lines]
    return _parse_lines(padded, ignored)


def _parse_lines(lines: list[_Line], ignored: Collection[str]) -> ParsedFile:
    if header := next((line for line in lines[:LINES_SAMPLED] if line.is_header), None):
        columns = _checked_columns(header, ignored)
        headings = header.meanings
        body = [line for line in lines if line.number > header.number and line.meanings != headings]
    else:
        columns = Columns(list(HEADINGS))
        body = list(dropwhile(lambda line: line.filled == 1, lines)) or lines
        _check_fourth_column(body)
    first = header or next(iter(body), None)
    titles = [line.number for line in lines if first and line.number < first.number]
    notes = [f"Line {number} was taken for a title." for number in titles]
    return ParsedFile(
        [_parse_row(line, columns) for line in body], notes + _column_notes(body, columns)
    )


def _separator_score(text: str, separator: str) -> tuple[bool, int]:
    """Score how well a separator fits the first lines.

    Recipes are full of commas, so merely finding the separator proves nothing.
    """
    sample: list[_Line] = []
    with suppress(UnreadableFile):
        sample.extend(islice(_lines(text, separator), LINES_SAMPLED))
    uncut = [line for line in sample if not re.search("[;\t]", "".join(line.cells[:2]))]
    return any(line.is_header for line in sample), sum(line.filled > 2 for line in uncut)


def _lines(text: str, separator: str) -> Iterator[_Line]:
    """Yield each line that is neither blank nor a comment."""
    for number, cells in csv_lines(text, separator):
        line = _Line(number, [cell.strip() for cell in _rejoin_split_dice(cells, separator)])
        if not line.is_comment:
            yield line


def csv_lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and cells of each line that is not blank, or raise `UnreadableFile`."""
    reader = csv.reader(
        StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableFile(
            f"Line {number} is not CSV: {error}. Check its quotation marks."
        ) from None


def _rejoin_split_dice(cells: Sequence[str], separator: str) -> list[str]:
    """Rejoin cells that were split at the unquoted comma of `(8,12)` or `{p,s}`."""
    rejoined: list[str] = []
    for cell in cells:
        if separator == "," and rejoined and _stops_inside_a_die(rejoined[-1]):
            rejoined[-1] += f",{cell}"
        else:
            rejoined.append(cell)
    return rejoined


def _stops_inside_a_die(cell: str) -> bool:
    return len(cell) < MAX_TYPED_LENGTH and bool(re.search(r"(\( ?\w{1,2} ?|\{[^{}()]*)$", cell))


def _checked_columns(header: _Line, ignored: Collection[str]) -> Columns:
    """Return the header's columns. Raise `UnreadableFile` if one is missing or repeated."""
    if any(header.cells[_MAX_COLUMNS:]):
        raise UnreadableFile(_TOO_WIDE)
    columns = Columns(header.cells[:_MAX_COLUMNS], ignored)
    found = {*columns.meanings, *(["recipe"] if columns.dice else [])}
    if missing := [meaning for meaning in REQUIRED_COLUMNS if meaning not in found]:
        raise UnreadableFile(f"Line {header.number} has no heading for the {listed(missing)}.")
    if twice := [meaning for meaning in HEADINGS if columns.meanings.count(meaning) > 1]:
        raise UnreadableFile(f"Line {header.number} has two headings for the {listed(twice)}.")
    return columns


def _check_fourth_column(body: Sequence[_Line]) -> None:
    """Refuse a table without headings whose fourth column may be legality or one more die.

    That is so when it holds nothing but X, Y or 1.
    """
    ends = [line for line in body if line.filled == 4 and all(line.cells[:4])]
    if ends and all(
        fold(line.cells[3]) in YES_NO_VALUES and is_dice(line.cells[3]) for line in ends
    ):
        raise UnreadableFile(
            f"Line {ends[0].number} ends with {ends[0].cells[3]!r}, which may be a die or mean "
            "tournament legal. Put a line of headings above the table."
        )


def _padded(line: _Line, columns: Columns) -> list[str]:
    """Return the line's cells, with empty ones added up to the number of columns."""
    return line.cells + [""] * (len(columns.headings) - len(line.cells))


def _recipe(cells: Sequence[str], columns: Columns) -> str:
    """Join a row's dice. Some programs save a size as 6.0 if its column has an empty cell."""
    dice = (cells[place] for place in columns.recipe_places(cells))
    return " ".join(re.sub(r"^(\d+)[.]0+$", r"\1", die) for die in dice if die)


def _column_notes(body: Sequence[_Line], columns: Columns) -> list[str]:
    """Return notes that name the columns that were joined, and those that were left out."""
    joined: set[int] = set()
    unread = {
        place
        for place, heading in enumerate(columns.headings)
        if heading and not columns.meanings[place]
    }
    for cells in (_padded(line, columns) for line in body):
        joined.update(place for place in columns.recipe_places(cells) if cells[place])
        unread.update(columns.unread(cells))
    notes = [f"Column {columns.label(place)} was ignored." for place in sorted(unread)]
    if notes and "legal" not in columns.meanings:
        notes.append("No column was read as legality. Its heading would be 'Tournament legal'.")
    if len(joined) > 1:
        labels = [columns.label(place) for place in sorted(joined)]
        notes.append(f"Columns {listed(labels)} were joined to make each recipe.")
    return notes


def _parse_row(line: _Line, columns: Columns) -> Row:
    """Return the row for one line, with `fault` set if its cells do not fit the columns."""
    cells = _padded(line, columns)
    name, button_set, legal = (columns.cell(cells, each) for each in ("name", "set", "legal"))
    recipe = _recipe(cells, columns)
    strays = [place for place in columns.unread(cells) if columns.may_hold_dice(cells, place)]
    dice = (cells[place] for place in columns.recipe_places(cells))
    fault = label = ""
    if any(cells[len(columns.headings) :]):
        fault = (
            "It has more cells than there are columns. Put a recipe with commas in quotes, "
            "or head a column for each die 'Die 1', 'Die 2' and so on."
        )
    elif len(line.cells) <= columns.dice[0]:
        fault = "It needs a name, a set and a recipe, separated by commas, semicolons or tabs."
    elif changed := next(filter(_NEGATIVE_OR_DATE.fullmatch, dice), None):
        fault = (
            f"{changed!r} is not a die. A spreadsheet turns (4) into -4, and 4/20 into a date. "
            "Format the column as text, and type the die again."
        )
    elif strays:
        label = columns.label(strays[0])
        fault = (
            f"{cells[strays[0]]!r} in column {label} looks like more dice. Put it in the recipe, "
            "or head that column like 'Die 2'."
        )
    elif fold(legal) not in YES_NO_VALUES:
        fault = f"Tournament legality is yes or no, not {legal!r}."
    legality = YES_NO_VALUES.get(fold(legal))
    place = f"Line {line.number}"
    return Row(place, name, button_set, recipe, legality, fault=fault, stray_column=label)
