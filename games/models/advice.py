"""The `Advice` model: a request for the computer's best move, and its answer."""

from django.db import models
from django.utils import timezone

from buttonmen import Action, storage
from games.models.seats import Seat


class Advice(models.Model):
    """The computer's best move for one turn or choice of a seat. It is kept for a day."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    question = models.PositiveIntegerField(help_text="The seat's `awaited_since`.")
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_pending = models.BooleanField(default=True)
    stored_action = models.JSONField("action", null=True, help_text="Empty if none was found.")
    chance = models.FloatField(default=0, help_text="Of winning the round, after that move.")
    is_exact = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "question"], name="one_advice_a_question")
        ]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_pending=True), name="advice_to_give")
        ]

    def __str__(self) -> str:
        return f"Advice {self.pk}"

    @property
    def action(self) -> Action | None:
        return storage.load_action(self.stored_action) if self.stored_action else None
