"""The `GuestArrival` model: where and when a guest was made."""

from django.db import models
from django.utils import timezone

from accounts.models.players import Player


class GuestArrival(models.Model):
    """The making of one guest, kept for a day to enforce the limit on each network."""

    guest = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    network = models.CharField(max_length=64, help_text="A keyed hash.")
    browser = models.CharField(max_length=64, help_text="A keyed hash of its CSRF cookie.")
    arrived_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["network", "arrived_at"], name="guests_by_network")]

    def __str__(self) -> str:
        return f"Guest arrival {self.pk}"
