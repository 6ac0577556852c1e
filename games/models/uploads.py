"""The models of files that staff upload to the catalogue, kept until they confirm or expire."""

from datetime import timedelta

from django.db import models
from django.urls import reverse

from accounts.models import Player
from games.models.buttons import Button

UPLOAD_LIFETIME = timedelta(hours=24)
MAX_FILE_NAME_LENGTH = 200


class Upload(models.Model):
    """A list of buttons or a zip of art. Only its uploader is shown it, so it has no admin."""

    class Kind(models.TextChoices):
        BUTTONS = "buttons"
        ART = "art"

    class Status(models.TextChoices):
        RECEIVING = "receiving"
        READING = "reading"  # a worker is unpacking the zip
        READY = "ready"  # to be confirmed
        APPLYING = "applying"  # a worker is copying the art to the buttons
        DONE = "done"

    uploader = models.ForeignKey(Player, models.CASCADE, related_name="uploads")
    kind = models.CharField(max_length=10, choices=Kind)
    status = models.CharField(max_length=10, choices=Status, default=Status.RECEIVING)
    file_name = models.CharField(max_length=MAX_FILE_NAME_LENGTH)
    size = models.PositiveIntegerField()
    expires_at = models.DateTimeField()
    # For a list: what the import would do, or did. A confirmation names the revision that it saw.
    preview = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.pk])

    @property
    def is_working(self) -> bool:
        return self.status in (self.Status.READING, self.Status.APPLYING)

    @property
    def is_confirmed(self) -> bool:
        return self.status in (self.Status.APPLYING, self.Status.DONE)


class UploadPart(models.Model):
    """A piece of an uploaded file. Small rows keep each write, and a backup's batches, small."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "number"], name="one_upload_part")]

    def __str__(self) -> str:
        return f"Part {self.number} of upload {self.upload_id}"


class ArtItem(models.Model):
    """A picture or a flavour text from a zip, and what becomes of it."""

    class Status(models.TextChoices):
        UNREAD = "unread"
        NEW = "new"
        REPLACES = "replaces"
        SAME = "same"
        LEFT_OUT = "left_out"
        ADDED = "added"
        REPLACED = "replaced"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="items", db_index=False)
    status = models.CharField(max_length=10, choices=Status)
    button = models.ForeignKey(Button, models.SET_NULL, null=True, related_name="+")
    is_picture = models.BooleanField(default=False)
    entry = models.PositiveIntegerField()  # its file's index in the zip
    place = models.TextField()  # its path, and its line if it is in a sheet
    reason = models.TextField(blank=True)  # why it is left out
    # The description, or the illustration's digest, that it brings and that the button had.
    new = models.TextField(blank=True)
    old = models.TextField(blank=True)
    image = models.BinaryField(default=b"")

    class Meta:
        indexes = [models.Index(fields=["upload", "status"], name="art_items_by_status")]

    def __str__(self) -> str:
        return self.place
