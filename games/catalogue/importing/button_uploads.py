"""Import a list of buttons in two steps: upload it for a preview, and then confirm some sets."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import IO

import msgspec
from django.db.models import F, QuerySet

from accounts.models import Player
from buttonmen.catalogue import fold
from games.catalogue.importing import uploads
from games.catalogue.importing.decode_file import read_file
from games.catalogue.importing.merge import CatalogueChanged, RowResult, import_rows
from games.catalogue.importing.previews import (
    MAX_DETAIL_LENGTH,
    Preview,
    PreviewRow,
    changes_by_set,
)
from games.catalogue.importing.rows import UnreadableFile, printable
from games.errors import Refused
from games.models import ButtonSet, Upload

MAX_SETS = 500  # each is a field of the form, of which Django takes 1,000

_OUTDATED = (
    "The catalogue has changed since that preview, so nothing was imported. "
    "This is what would change now."
)


def upload_buttons(
    uploader: Player, name: str, file: IO[bytes], encoding: str, ignored: Sequence[str]
) -> Upload:
    """Store a list with its preview, or raise `UnreadableFile`."""
    preview = _preview(file, encoding, ignored)
    upload = uploads.store(uploader, Upload.Kind.BUTTONS, name, file)
    upload.preview, upload.status = msgspec.to_builtins(preview), Upload.Status.READY
    upload.save(update_fields=["preview", "status"])
    return upload


def preview_again(
    upload: Upload, encoding: str, ignored: Sequence[str], ticked: list[str] | None = None
) -> None:
    """Replace the preview of an unconfirmed list, or raise `UnreadableFile`."""
    with suppress(OSError):  # it was confirmed or discarded meanwhile
        preview = _preview(uploads.open_stored(upload), encoding, ignored)
        preview.ticked = ticked
        _if_as_seen(upload).update(preview=msgspec.to_builtins(preview), revision=F("revision") + 1)


def confirm(upload: Upload, set_numbers: Collection[int]) -> None:
    """Make the previewed changes to these sets, exactly and once.

    If the result would now be different, raise `Refused`, with the preview brought up to date.
    """
    preview = Preview.of(upload)
    preview.imported_sets = sorted(set_numbers)
    set_names = [fold(each.name) for each in preview.imported]
    indexes = sorted(index for each in preview.imported for index in each.rows)
    promised, done = [preview.rows[index] for index in indexes], msgspec.to_builtins(preview)

    def mark_done(results: list[RowResult]) -> None:
        if list(map(PreviewRow.of, results)) != promised:
            raise Refused(_OUTDATED)
        if not _if_as_seen(upload).update(status=Upload.Status.DONE, preview=done):
            raise Refused(_OUTDATED)
        sets = ButtonSet.objects.filter(folded_name__in=set_names)
        uploads.log_in_admin(upload, sets, "Imported buttons from a file.")

    with suppress(Refused, CatalogueChanged, OSError):
        rows = read_file(uploads.open_stored(upload), preview.encoding, preview.ignored).rows
        import_rows([rows[index] for index in indexes], before_commit=mark_done)
    # The other of two taps may have done it.
    if not Upload.objects.filter(pk=upload.pk, status=Upload.Status.DONE).exists():
        preview_again(upload, preview.encoding, preview.ignored, ticked=set_names)
        raise Refused(_OUTDATED)
    uploads.delete_file(upload)


def _if_as_seen(upload: Upload) -> QuerySet[Upload]:
    """Return the upload's row, unless it was confirmed or previewed again since it was read."""
    return Upload.objects.filter(pk=upload.pk, status=Upload.Status.READY, revision=upload.revision)


def _preview(file: IO[bytes], encoding: str, ignored: Sequence[str]) -> Preview:
    parsed = read_file(file, encoding, ignored)
    results = import_rows(parsed.rows, dry_run=True)
    sets = changes_by_set(results, dict(ButtonSet.objects.values_list("folded_name", "enabled")))
    if len(sets) > MAX_SETS:
        raise UnreadableFile(
            f"This would change {len(sets):,} sets, and the limit is {MAX_SETS}. "
            "Check which column is headed 'Set', or split the file."
        )
    return Preview(
        encoding,
        list(ignored),
        [printable(note, MAX_DETAIL_LENGTH) for note in parsed.notes],
        list(map(PreviewRow.of, results)),
        sets,
        has_stray_columns=any(row.stray_column for row in parsed.rows),
    )
