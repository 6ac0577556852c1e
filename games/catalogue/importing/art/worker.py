"""The thinking queue's work on a zip: prepare its items, and once confirmed, apply them."""

import logging
from collections.abc import Iterator
from time import monotonic

from django.db import transaction
from django.db.models import QuerySet

from games.catalogue.importing import uploads
from games.catalogue.importing.art.archive import Archive
from games.catalogue.importing.art.flavour_text import clean_text
from games.catalogue.importing.art.listing import compare, left_out_on_error
from games.catalogue.importing.decode_file import read_prose
from games.catalogue.importing.rows import UnreadableFile
from games.models import ArtItem, Button, Upload
from games.models.buttons import digest_of
from infra.jobs import thinking_queue

logger = logging.getLogger(__name__)

MAX_PICTURE_MB = 10
MAX_TEXT_KB = 64
STEP_SECONDS = 0.5  # the computer's moves wait for a step to end

_CONVERT = "games.catalogue.illustrations.illustration_or_reason"


def work_on_next_upload() -> bool:
    """Do a step of the work on one zip. Return False if none has any."""
    working = Upload.objects.filter(status__in=[Upload.Status.APPLYING, Upload.Status.READING])
    upload = working.order_by("status", "pk").first()
    if upload is None:
        return False
    if upload.status == Upload.Status.READING:
        _read_some(upload)
    else:
        _apply_some(upload)
    return True


def _for_one_step(items: QuerySet[ArtItem]) -> Iterator[ArtItem]:
    """Yield items one at a time, until none is left or the step's time is up."""
    deadline = monotonic() + STEP_SECONDS
    for pk in items.values_list("pk", flat=True)[:500]:
        yield from items.filter(pk=pk)
        if monotonic() > deadline:
            return


def _read_some(upload: Upload) -> None:
    """Unpack and prepare some items. After the last, the upload is ready to confirm."""
    unread = upload.items.filter(status=ArtItem.Status.UNREAD)
    archive = None
    for item in _for_one_step(unread):
        with left_out_on_error(item):
            archive = archive or Archive(uploads.open_stored(upload))
            read = _read_picture if item.is_picture else _read_text
            compare(item, read(item, archive))
        unread.filter(pk=item.pk).update(
            status=item.status, reason=item.reason, new=item.new, image=item.image
        )
    if not unread.exists():
        _advance(upload, Upload.Status.READY)
        uploads.delete_file(upload)


def _read_text(item: ArtItem, archive: Archive) -> str:
    return clean_text(read_prose(archive.read(item.entry, MAX_TEXT_KB)))


def _read_picture(item: ArtItem, archive: Archive) -> str:
    """Set the item's image and return its digest, or raise `UnreadableFile`."""
    max_kb = MAX_PICTURE_MB * 1024
    try:
        answer = thinking_queue.run_in_child(_CONVERT, archive.read(item.entry, max_kb), max_kb)
    except thinking_queue.ComputationFailed as error:
        logger.warning("A picture of upload %s could not be converted: %s", item.upload_id, error)
        answer = "The site could not convert this picture."
    if isinstance(answer, str):
        raise UnreadableFile(answer)
    item.image = answer
    return digest_of(answer)


def _apply_some(upload: Upload) -> None:
    """Apply some items, each in its own transaction. After the last, the upload is done."""
    waiting = upload.items.filter(status__in=[ArtItem.Status.NEW, ArtItem.Status.REPLACES])
    for item in _for_one_step(waiting):
        with transaction.atomic():
            locked = Button.objects.select_for_update(no_key=True)
            button = locked.filter(pk=item.button_id).first() if item.button_id else None
            if reason := _reason_to_leave(item, button, upload.preview["replace"]):
                status = ArtItem.Status.LEFT_OUT
            else:
                status = ArtItem.Status.REPLACED if item.old else ArtItem.Status.ADDED
            is_ours = waiting.filter(pk=item.pk).update(status=status, reason=reason, image=b"")
            if is_ours and button and not reason:
                _apply(item, button)
    if not waiting.exists():
        _advance(upload, Upload.Status.DONE)


def _reason_to_leave(item: ArtItem, button: Button | None, may_replace: bool) -> str:
    if button is None or button.is_workshop:
        return "Its button has left the catalogue."
    if item.old and not may_replace:
        return "You chose to keep what its button had."
    if item.old != (button.illustration_digest if item.is_picture else button.description):
        return f"Its button's {'picture' if item.is_picture else 'text'} changed after the preview."
    return ""


def _apply(item: ArtItem, button: Button) -> None:
    if item.is_picture:
        button.illustrate(bytes(item.image))
    else:
        Button.objects.filter(pk=button.pk).update(description=item.new)


def _advance(upload: Upload, status: Upload.Status) -> None:
    Upload.objects.filter(pk=upload.pk, status=upload.status).update(status=status)
