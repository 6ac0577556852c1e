"""The models of private messages."""

from django.db import models
from django.utils import timezone

from accounts.models import Player

MAX_MESSAGE_LENGTH = 5000


class PrivateMessage(models.Model):
    author = models.ForeignKey(Player, models.CASCADE, related_name="sent_messages")
    recipient = models.ForeignKey(Player, models.CASCADE, related_name="received_messages")
    text = models.TextField(max_length=MAX_MESSAGE_LENGTH)
    made_at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField(default=False, help_text="By a moderator.")

    def __str__(self) -> str:
        return f"Private message {self.pk}"
