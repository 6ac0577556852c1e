from uuid import uuid4

from django.db import models

from games.models import Seat


class Notice(models.Model):
    """Something to tell a seat's player. It is saved with the move that caused it."""

    class Kind(models.TextChoices):
        CHALLENGE = "challenge"
        TURN = "turn"

    key = models.UUIDField(default=uuid4, help_text="Makes the Message-ID, the same on every try.")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    version = models.PositiveIntegerField(help_text="The game's version when the seat was asked.")
    kind = models.CharField(max_length=16, choices=Kind)
    due_at = models.DateTimeField(help_text="When to try next.")
    tries = models.PositiveSmallIntegerField(default=0)
    last_error = models.TextField(blank=True)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "version", "kind"], name="one_notice_a_cause")
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(sent_at=None), name="unsent_notices")
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} notice {self.pk}"

    @property
    def is_still_true(self) -> bool:
        return self.seat.awaited_since == self.version
