"""Reading buttons from .xlsx workbooks."""

import csv
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from games.catalogue.importing import workbooks
from games.catalogue.importing.decode_file import read_file
from games.catalogue.importing.rows import UnreadableFile

HEADINGS = ["Name", "Set", "Recipe"]
NED = ["Ned", "Club", "(4) (8,12)"]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(hidden=(), formats=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
    book.save(file := BytesIO())
    return file.getvalue()


def zipped(parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def edited(old, new, rows=(HEADINGS, NED)):
    """Return a workbook with some of its sheet's XML replaced."""
    with ZipFile(BytesIO(workbook(Buttons=rows))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert old in parts[SHEET]
    return zipped(parts | {SHEET: parts[SHEET].replace(old, new)})


def with_rows(xml):
    return edited("</sheetData>", f"{xml}</sheetData>")


def read(data, **options):
    return read_file(BytesIO(data), **options)


@pytest.mark.parametrize(
    "rows",
    [
        [
            ["Our buttons"],
            [],
            [*HEADINGS, "Notes"],
            NED,
            [],
            ["# later"],
            [" Zoë ", "Club", 6, "ok"],
        ],
        [["Our buttons"], NED, ["Kip", "Club", "4 X", "no"], ["Al", "Club"]],
        [["Name", "Set", "Dice"], ["Ned", 1955, 4, 6, "X"], ["Kip", "Club", "p8", None, 20]],
        [[], [None, *HEADINGS, "Swing", "Extra"], [None, *NED, "X", "Y"]],
    ],
    ids=["titles", "no headings", "a die to a cell", "margins"],
)
def test_a_sheet_reads_as_its_csv_does(rows):
    width, text = max(map(len, rows)), StringIO()
    csv.writer(text).writerows(row + [""] * (width - len(row)) for row in rows)
    expected = read(text.getvalue().encode(), ignored=["Extra"])
    assert read(workbook(Buttons=rows), ignored=["Extra"]) == expected


def test_numbers_and_booleans_read_as_they_are_shown():
    rows = [[*HEADINGS, "Legal"], [77, "Club", 77, True], ["Kip", "Club", 6, False]]
    found = read(edited("<v>77</v>", "<v>20.0</v>", rows)).rows
    assert [(row.name, row.recipe, row.tournament_legal) for row in found] == [
        ("20", "20", True),
        ("Kip", "6", False),
    ]
    percent = workbook(Buttons=[HEADINGS, ["Ned", "Club", 0.2]], formats={"C2": "0%"})
    assert read(percent).rows[0].recipe == "20%"


def test_a_formula_gives_its_saved_result():
    data = edited("<v>77</v>", "<f>2*3</f><v>6</v>", [HEADINGS, ["Ned", "Club", 77]])
    assert read(data).rows[0].recipe == "6"


@pytest.mark.parametrize("die", [-4, -8.12, date(2026, 4, 20)], ids=str)
def test_a_die_that_the_spreadsheet_changed_makes_a_bad_row(die):
    (row,) = read(workbook(Buttons=[["Name", "Set", "Dice"], ["Ned", "Club", 6, die]])).rows
    assert row.fault.startswith(f"'{die}' is not a die. A spreadsheet turns")


def test_every_visible_sheet_with_headings_is_read():
    parsed = read(
        workbook(
            About=[["Ask at the club"]],
            Ours=[HEADINGS, NED],
            Old=[HEADINGS, NED],
            Empty=[],
            Theirs=[["Rivals"], HEADINGS[::-1], ["4 X", "Rivals", "Kip"]],
            hidden=["Old"],
        )
    )
    assert [(row.place, row.name) for row in parsed.rows] == [
        ("Sheet 'Ours': Line 2", "Ned"),
        ("Sheet 'Theirs': Line 3", "Kip"),
    ]
    assert parsed.notes == [
        "Sheet 'About' was left out: it has no headings for name, set and recipe.",
        "Sheet 'Old' was left out: it is hidden.",
        "Sheet 'Theirs': Line 1 was taken for a title.",
    ]


@pytest.mark.parametrize("claimed", ["A1:A1", "A1:XFD1048576"])
def test_the_range_that_a_sheet_claims_is_ignored(claimed):
    assert [row.name for row in read(edited("A1:C2", claimed)).rows] == ["Ned"]


REFUSED = {
    "no buttons": lambda: workbook(Empty=[]),
    "Sheet 'B': Line 1 has no heading for the set. To leave a sheet out, hide it": lambda: workbook(
        A=[HEADINGS, NED], B=[["Name", "Recipe"]]
    ),
    "has a password": lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf_16_le"),
    "old Office file": lambda: b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf_16_le"),
    "OpenDocument": lambda: zipped({"META-INF/manifest.xml": ""}),
    "an archive or a document": lambda: zipped({"club.csv": ""}),
    "is damaged": lambda: workbook(Buttons=[NED])[:-100],
    "damaged. Save it again": lambda: with_rows("<row>"),
    "workbook is damaged": lambda: edited("<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
    "1,000 parts": lambda: zipped(dict.fromkeys(["xl/workbook.xml", *map(str, range(1000))], "")),
    "10 MB": lambda: with_rows(" " * 10 * 2**20),
    "XML tags": lambda: with_rows(f"<row>{'<c/>' * 1_000_000}</row>"),
    "100 columns": lambda: with_rows('<row r="9"><c r="XFD9"><v>1</v></c></row>'),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_workbook_that_cannot_be_read_says_why(message):
    with pytest.raises(UnreadableFile, match=message):
        read(REFUSED[message]())


def test_empty_cells_and_text_count_towards_the_limits(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_CELLS", 1000)
    for far in ['<row r="99999999999"/>', '<row r="3"><c r="XFD3"/></row>']:
        with pytest.raises(UnreadableFile, match="1,000 cells"):
            read(with_rows(far))
    monkeypatch.setattr(workbooks, "MAX_CHARACTERS", 20)
    with pytest.raises(UnreadableFile, match="20 characters"):
        read(workbook(A=[NED], B=[NED]))
