"""The model of a player's private notes on a game."""

from django.db import models

from accounts.models import Player
from games.models.games import Game

MAX_NOTES_LENGTH = 2000  # characters


class Notes(models.Model):
    """What one player has noted about one game. Nobody else is shown it, so it has no admin."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    text = models.TextField()

    class Meta:
        verbose_name_plural = "notes"
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_set_of_notes")]

    def __str__(self) -> str:
        return f"Game {self.game_id}, notes of player {self.player_id}"
