from django.db import models

from accounts.models import Player
from games.models import Button, Seat


class Result(models.Model):
    """How one seat fared in a finished game. Statistics read these, never the move log."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    button = models.ForeignKey(
        Button,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Empty if the game says nothing about the button's strength.",
    )
    format = models.CharField(max_length=16)
    outcome = models.CharField(max_length=8, choices=Seat.Result)

    def __str__(self) -> str:
        return f"Result of seat {self.seat_id}"
