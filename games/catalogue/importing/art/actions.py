"""Upload a zip of art and flavour text, and confirm it. A worker does what is slow."""

from typing import IO

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.catalogue.importing import uploads
from games.catalogue.importing.art.archive import check_zip
from games.catalogue.importing.art.listing import list_items
from games.models import ArtItem, ButtonSet, Upload
from games.models.uploads import UPLOAD_LIFETIME
from infra.jobs import thinking_queue

_ITEMS_AT_ONCE = 200


def upload_art(uploader: Player, name: str, file: IO[bytes]) -> Upload:
    """Store a zip for a worker to read, or raise `UnreadableFile`."""
    items = list_items(check_zip(file))
    upload = uploads.store(uploader, Upload.Kind.ART, name, file)
    for item in items:
        item.upload = upload
    for start in range(0, len(items), _ITEMS_AT_ONCE):  # each is a short transaction
        ArtItem.objects.bulk_create(items[start : start + _ITEMS_AT_ONCE])
    upload.status = Upload.Status.READING
    upload.save(update_fields=["status"])
    thinking_queue.trigger()
    return upload


@transaction.atomic
def confirm(upload: Upload, *, replace: bool) -> None:
    """Have a worker give the buttons their art and text. A second call does nothing."""
    if Upload.objects.filter(pk=upload.pk, status=Upload.Status.READY).update(
        status=Upload.Status.APPLYING,
        preview={"replace": replace},
        expires_at=timezone.now() + UPLOAD_LIFETIME,
    ):
        changing = [ArtItem.Status.NEW, *[ArtItem.Status.REPLACES] * replace]
        sets = upload.items.filter(status__in=changing).values("button__set")
        message = "Uploaded art or flavour text, and stated that the site may publish it."
        uploads.log_in_admin(upload, ButtonSet.objects.filter(pk__in=sets), message)
        thinking_queue.trigger()
