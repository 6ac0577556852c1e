"""The models of private messages."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player

MAX_MESSAGE_LENGTH = 5000


class PrivateMessage(models.Model):
    """A message from one player to another."""

    author = models.ForeignKey(Player, models.CASCADE, related_name="sent_messages", db_index=False)
    recipient = models.ForeignKey(
        Player, models.CASCADE, related_name="received_messages", db_index=False
    )
    text = models.TextField(max_length=MAX_MESSAGE_LENGTH)
    made_at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField(default=False, help_text="By a moderator.")
    is_read = models.BooleanField(default=False, help_text="The author is never told.")
    request_key = models.CharField(max_length=64, blank=True, help_text="Finds a repeated request.")

    class Meta:
        indexes = [
            models.Index(fields=["recipient", "author", "id"], name="messages_between"),
            models.Index(fields=["author", "made_at"], name="messages_by_author"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["author", "request_key"],
                condition=Q(request_key__gt=""),
                name="one_message_a_request",
            )
        ]

    def __str__(self) -> str:
        return f"Private message {self.pk}"


class Conversation(models.Model):
    """A line of one player's list of conversations. The other player has a row of their own."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="conversations", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    latest = models.ForeignKey(
        PrivateMessage, models.CASCADE, related_name="+", help_text="Of those not hidden."
    )
    unread = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_conversation")]

    def __str__(self) -> str:
        return f"Conversation {self.pk}"
