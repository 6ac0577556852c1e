"""List a zip's pictures and flavour texts, each with its button or the reason that it has none."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import PurePosixPath

from games.catalogue.importing.art.archive import Archive
from games.catalogue.importing.art.flavour_text import clean_text, read_sheet
from games.catalogue.importing.art.names import ButtonFinder, NoMatch
from games.catalogue.importing.decode_file import MAX_FILE_MB, MAX_ROWS, read_prose
from games.catalogue.importing.rows import UnreadableFile, printable
from games.models import ArtItem, Button

_PICTURES = {".png", ".jpg", ".jpeg", ".jfif", ".webp"}
_TEXTS = {".txt", ".text", ".md"}
_SHEETS = {".csv", ".tsv"}
_ADVICE = {
    **dict.fromkeys([".xlsx", ".xls", ".ods", ".numbers"], "Save this workbook as CSV."),
    **dict.fromkeys([".docx", ".doc", ".odt", ".rtf", ".pdf"], "Save this as a .txt file."),
    **dict.fromkeys([".zip", ".rar", ".7z", ".gz"], "An archive inside the zip is not opened."),
}
_OTHER_KIND = "Only PNG, JPEG and WebP pictures, .txt files and CSV sheets are read."
_MAX_PLACE_LENGTH = 200


def list_items(archive: Archive) -> list[ArtItem]:
    """Return unsaved items, or raise `UnreadableFile`. Only the sheets are unpacked."""
    files = archive.files()
    sheets = [archive.entries[index] for path, index in files if path.suffix.lower() in _SHEETS]
    if sum(sheet.file_size for sheet in sheets) > MAX_FILE_MB * 2**20:
        raise UnreadableFile(f"A zip's sheets can have at most {MAX_FILE_MB} MB in all.")
    listing = _Listing(archive)
    for path, index in files:
        listing.add_file(path, index)
    if not listing.items:
        raise UnreadableFile("There are no pictures or texts in this zip.")
    return listing.items


def compare(item: ArtItem, new: str) -> None:
    """Record what an item brings, and whether that is new to its button, without saving."""
    item.new = new
    if new == item.old:
        item.status, item.image = ArtItem.Status.SAME, b""
    else:
        item.status = ArtItem.Status.REPLACES if item.old else ArtItem.Status.NEW


@contextmanager
def left_out_on_error(item: ArtItem) -> Iterator[None]:
    """If the block cannot read or match the item, record why, without saving."""
    try:
        yield
    except (NoMatch, UnreadableFile) as error:
        item.status, item.reason = ArtItem.Status.LEFT_OUT, str(error)


class _Listing:
    def __init__(self, archive: Archive) -> None:
        self.items: list[ArtItem] = []
        self._archive = archive
        self._finder = ButtonFinder(Button.objects.exclude(set=None).select_related("set"))
        self._first_places: dict[tuple[int, bool], str] = {}
        self._rows_left = MAX_ROWS

    def add_file(self, path: PurePosixPath, index: int) -> None:
        suffix, place = path.suffix.lower(), printable(str(path), _MAX_PLACE_LENGTH)
        item = ArtItem(entry=index, place=place, is_picture=suffix in _PICTURES)
        if suffix in _SHEETS:
            self._add_sheet(item, path)
            return
        self.items.append(item)
        with left_out_on_error(item):
            if suffix not in _PICTURES | _TEXTS:
                raise UnreadableFile(_ADVICE.get(suffix, _OTHER_KIND))
            self._give(item, self._finder.for_path(path))

    def _add_sheet(self, sheet: ArtItem, path: PurePosixPath) -> None:
        """Add an item for each row with text, or the sheet itself if it cannot be read."""
        rows = []
        with left_out_on_error(sheet):
            text = read_prose(self._archive.read(sheet.entry, MAX_FILE_MB * 1024))
            with_text = (row for row in read_sheet(text) if row.text)
            if not (rows := list(islice(with_text, self._rows_left + 1))):
                raise UnreadableFile("It has no text.")
        if sheet.reason:
            self.items.append(sheet)
        self._rows_left -= len(rows)
        if self._rows_left < 0:
            raise UnreadableFile(f"A zip's sheets can have at most {MAX_ROWS:,} rows in all.")
        for row in rows:
            name = printable(row.name, _MAX_PLACE_LENGTH)
            place = f"{sheet.place}, line {row.number}{name and f' ({name})'}"
            self.items.append(item := ArtItem(entry=sheet.entry, place=place))
            with left_out_on_error(item):
                if row.has_extra_cells:
                    raise UnreadableFile(
                        "It has more cells than there are columns. Put the text in quotes."
                    )
                description = clean_text(row.text)
                sets = [*path.parent.parts, path.stem, row.set[:_MAX_PLACE_LENGTH]]
                self._give(item, self._finder.named(row.name[:_MAX_PLACE_LENGTH], sets))
                compare(item, description)

    def _give(self, item: ArtItem, button: Button) -> None:
        """Make the item this button's, or raise `NoMatch` if another of its kind already is."""
        item.button = button
        if first := self._first_places.get((button.pk, item.is_picture)):
            raise NoMatch(f"{first} is for the same button, and comes first.")
        self._first_places[button.pk, item.is_picture] = item.place
        item.status = ArtItem.Status.UNREAD
        item.old = button.illustration_digest if item.is_picture else button.description
