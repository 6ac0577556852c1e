"""The models of a game's chat: its messages, and each player's settings."""

import time

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.games import Game

MAX_MESSAGE_LENGTH = 2000  # characters


def microseconds() -> int:
    """Return the current Unix time in microseconds."""
    return time.time_ns() // 1000


class Message(models.Model):
    """A message in a game's chat. `games.chat.visibility` says who may read it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="messages", db_index=False)
    # Pages name a message by this. Gaps between primary keys would reveal the other team's chat.
    number = models.PositiveBigIntegerField(default=microseconds, help_text="Later is higher.")
    author = models.ForeignKey(Player, models.CASCADE, related_name="messages", db_index=False)
    text = models.TextField()
    team = models.PositiveSmallIntegerField(null=True, help_text="Empty for the whole table.")
    hearers = models.ManyToManyField(
        Player, related_name="messages_heard", help_text="Those it was said to, and its author."
    )
    is_greeting = models.BooleanField(
        default=False, help_text="Nobody else was there, so it is for whoever sits down."
    )
    is_public = models.BooleanField(
        default=False, help_text="The chat was open to spectators, and has not been closed since."
    )
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_message_a_number")
        ]
        indexes = [models.Index(fields=["author", "sent_at"])]

    def __str__(self) -> str:
        return f"Game {self.game_id}, message {self.pk}"


class Chatter(models.Model):
    """One player's settings and read mark in one game's chat. No row means the defaults."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chatters", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    allows_spectators = models.BooleanField(default=False)
    last_read = models.PositiveBigIntegerField(default=0, help_text="The number of a message.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_chatter")]

    def __str__(self) -> str:
        return f"Game {self.game_id}, chatter {self.player_id}"
