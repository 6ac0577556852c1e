"""The model for personal API tokens."""

from django.db import models
from django.utils import timezone

from accounts.models import Player

MAX_TOKEN_NAME_LENGTH = 40


class Token(models.Model):
    """A player's API token. Only a hash of its secret is stored."""

    class Scope(models.TextChoices):
        READ = "read", "Read only"
        PLAY = "play", "Read and play"

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens", db_index=False)
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH)
    scope = models.CharField(max_length=8, choices=Scope)
    uses_messages = models.BooleanField(default=False, help_text="May reach private messages.")
    digest = models.CharField(max_length=64, unique=True, help_text="The secret's SHA-256.")
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, help_text="To within an hour.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_token_a_name")]

    def __str__(self) -> str:
        return self.name
