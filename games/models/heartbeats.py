"""The `Heartbeat` model: when each kind of server process was last known to be working."""

from datetime import datetime

from django.db import models
from django.utils import timezone


class Heartbeat(models.Model):
    """When a process of one kind was last working, or when one kind of trouble was last seen."""

    class Part(models.TextChoices):
        WEB = "web"
        WORKER = "worker"
        THINKER = "thinker"
        FULL = "full"  # the database's disk is full; deleted when there is room
        PUT_BACK = "put_back"  # the system clock was set back
        GAP_FROM = "gap_from"  # the last gap of a day or more between two web heartbeats
        GAP_TO = "gap_to"

    PROCESSES = (Part.WEB, Part.WORKER, Part.THINKER)

    part = models.CharField(max_length=8, choices=Part, primary_key=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "games_pulse"

    def __str__(self) -> str:
        return f"Heartbeat of the {self.part}"

    @staticmethod
    def note(part: Part, at: datetime | None = None) -> None:
        """Set this part's time, by default to now."""
        Heartbeat.objects.bulk_create(
            [Heartbeat(part=part, at=at or timezone.now())],
            update_conflicts=True,
            unique_fields=["part"],
            update_fields=["at"],
        )
