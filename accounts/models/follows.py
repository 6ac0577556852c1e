"""The model of one player following another."""

from django.db import models
from django.utils import timezone

from accounts.models.players import Player


class Follow(models.Model):
    """One player's following of another. Only `player` knows of it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(Player, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "followed"], name="one_follow")]

    def __str__(self) -> str:
        return f"Follow {self.pk}"
