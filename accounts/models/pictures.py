"""The model of the picture that a player has uploaded."""

from django.db import models

from accounts.models.players import Player


class Picture(models.Model):
    """A player's own picture. It is shown only while `Player.picture_key` is its `key`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="picture")
    key = models.CharField(max_length=16, help_text="From its hash, for its address.")
    image = models.BinaryField(help_text="A small square WebP file.")

    def __str__(self) -> str:
        return f"Picture of player {self.pk}"
