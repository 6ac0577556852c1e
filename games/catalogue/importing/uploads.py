"""Keep an uploaded file in the database, in parts, until it is confirmed, discarded or expired."""

from collections.abc import Iterable
from datetime import datetime
from io import SEEK_CUR, SEEK_END, SEEK_SET, BufferedReader, RawIOBase
from typing import IO, Any

from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.catalogue.importing.rows import printable
from games.models import ArtItem, ButtonSet, Upload, UploadPart
from games.models.uploads import MAX_FILE_NAME_LENGTH, UPLOAD_LIFETIME
from infra.batch_delete import delete_in_batches

MAX_WAITING_UPLOADS = 5  # for each uploader
PART_BYTES = 256 * 1024

_LARGE_ROWS_AT_ONCE = 20


def uploads_of(player: Player) -> QuerySet[Upload]:
    """Return the player's uploads that have not expired, newest first."""
    stored = player.uploads.exclude(status=Upload.Status.RECEIVING)
    return stored.filter(expires_at__gt=timezone.now()).order_by("-pk")


def store(uploader: Player, kind: Upload.Kind, name: str, file: IO[bytes]) -> Upload:
    """Save a file as a new upload, which stays hidden until its status is set.

    Each part is a transaction of its own, so that no move waits for a large file.
    """
    unconfirmed = uploads_of(uploader).filter(
        status__in=[Upload.Status.READING, Upload.Status.READY]
    )
    for oldest in unconfirmed.defer("preview")[MAX_WAITING_UPLOADS - 1 :]:
        discard(oldest)
    upload = uploader.uploads.create(
        kind=kind,
        file_name=printable(name, MAX_FILE_NAME_LENGTH),
        size=file.seek(0, SEEK_END),
        expires_at=timezone.now() + UPLOAD_LIFETIME,
    )
    file.seek(0)
    for number, data in enumerate(iter(lambda: file.read(PART_BYTES), b"")):
        upload.parts.create(number=number, data=data)
    return upload


def open_stored(upload: Upload) -> IO[bytes]:
    """Return the upload's file. Reading raises `OSError` if it has been deleted meanwhile."""
    return BufferedReader(_StoredFile(upload))


def delete_file(upload: Upload) -> None:
    """Delete the file of an upload that has no more use for it."""
    delete_in_batches(upload.parts.all(), _LARGE_ROWS_AT_ONCE)


def discard(upload: Upload) -> bool:
    """Delete an upload. Return False, and keep it, if it has been confirmed."""
    row = Upload.objects.filter(pk=upload.pk)
    unconfirmed = row.exclude(status__in=[Upload.Status.APPLYING, Upload.Status.DONE])
    if not unconfirmed.update(status=Upload.Status.RECEIVING):
        return False
    _delete(row)
    return True


def delete_expired(now: datetime) -> None:
    """Delete expired uploads, except one that is confirmed and still waits for a worker."""
    _delete(Upload.objects.filter(expires_at__lt=now).exclude(status=Upload.Status.APPLYING))


def log_in_admin(upload: Upload, sets: Iterable[ButtonSet], message: str) -> None:
    """Add the uploader's change to the admin's history of each set."""
    LogEntry.objects.log_actions(upload.uploader_id, list(sets), CHANGE, message)


def _delete(uploads: QuerySet[Upload]) -> None:
    for model in (UploadPart, ArtItem):
        delete_in_batches(model.objects.filter(upload__in=uploads), _LARGE_ROWS_AT_ONCE)
    uploads.defer("preview").delete()


class _StoredFile(RawIOBase):
    """An upload's parts as a seekable file, of which one part is in memory at a time."""

    def __init__(self, upload: Upload) -> None:
        self._upload = upload
        self._position = 0
        self._number, self._part = -1, b""

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        start = {SEEK_SET: 0, SEEK_CUR: self._position, SEEK_END: self._upload.size}[whence]
        if start + offset < 0:
            raise OSError("A position cannot be before the start of the file.")
        self._position = start + offset
        return self._position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._upload.size:
            return 0
        number, start = divmod(self._position, PART_BYTES)
        if number != self._number:
            part = self._upload.parts.filter(number=number).first()
            if part is None:
                raise OSError("The upload has been deleted.")
            self._number, self._part = number, bytes(part.data)
        data = self._part[start : start + len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
