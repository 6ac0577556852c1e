from datetime import datetime

from django.db import models
from django.utils import timezone


class Pulse(models.Model):
    """When some process of one kind was last at work, or when the site last saw some trouble."""

    class Part(models.TextChoices):
        WEB = "web"
        WORKER = "worker"
        THINKER = "thinker"
        FULL = "full"  # the database's disk; the row goes when there is room
        PUT_BACK = "put_back"  # the machine's clock
        GAP_FROM = "gap_from"  # the last gap of a day or more between two web pulses
        GAP_TO = "gap_to"

    PROCESSES = (Part.WEB, Part.WORKER, Part.THINKER)

    part = models.CharField(max_length=8, choices=Part, primary_key=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Pulse of the {self.part}"

    @staticmethod
    def note(part: Part, at: datetime | None = None) -> None:
        Pulse.objects.bulk_create(
            [Pulse(part=part, at=at or timezone.now())],
            update_conflicts=True,
            unique_fields=["part"],
            update_fields=["at"],
        )
