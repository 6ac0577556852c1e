from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models.games import Game

TOKEN_LENGTH = 32


class Message(models.Model):
    """A line of a game's chat. `games.chat.reading` says who may read it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="messages")
    author = models.ForeignKey(Player, models.CASCADE, related_name="messages", db_index=False)
    text = models.TextField()
    team = models.PositiveSmallIntegerField(null=True, help_text="Empty for the whole table.")
    hearers = models.ManyToManyField(
        Player, related_name="messages_heard", help_text="Those it was said to, and its author."
    )
    is_greeting = models.BooleanField(
        default=False, help_text="It was said at an empty table, to whoever might sit down."
    )
    is_public = models.BooleanField(
        default=False, help_text="It was said while the chat was open to spectators."
    )
    token = models.CharField(max_length=TOKEN_LENGTH, help_text="Of the form that sent it.")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["author", "sent_at"])]

    def __str__(self) -> str:
        return f"Game {self.game_id}, message {self.pk}"


class Chatter(models.Model):
    """One player's part in one game's chat. A player with no row has the defaults."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chatters", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    allows_spectators = models.BooleanField(default=False)
    last_read = models.PositiveBigIntegerField(default=0, help_text="The number of a message.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_chatter")]

    def __str__(self) -> str:
        return f"Game {self.game_id}, chatter {self.player_id}"
