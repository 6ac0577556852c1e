from django.db import models
from django.utils import timezone


class Pulse(models.Model):
    """When some process of one kind was last at work."""

    class Part(models.TextChoices):
        WEB = "web"
        WORKER = "worker"
        THINKER = "thinker"

    part = models.CharField(max_length=8, choices=Part, primary_key=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Pulse of the {self.part}"

    @staticmethod
    def note(part: Part) -> None:
        Pulse.objects.bulk_create(
            [Pulse(part=part)], update_conflicts=True, unique_fields=["part"], update_fields=["at"]
        )
