"""Models for players' ratings and buttons' fitted strengths."""

from datetime import UTC, datetime

from django.db import models

from accounts.models import Player
from games.models import Button


class Pool(models.TextChoices):
    """Ratings are kept apart for games of two seats, and games of more."""

    DUEL = "duel", "Duels"
    TEAM = "team", "Team play"


class Rating(models.Model):
    """A player's rating in one pool, created by their first rated game there."""

    FIRST = 1500
    PROVISIONAL_GAMES = 10

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    pool = models.CharField(max_length=8, choices=Pool)
    mu = models.FloatField()
    sigma = models.FloatField()
    rating = models.IntegerField(default=FIRST, help_text="Mu, on the scale that players see.")
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    provisional = models.BooleanField(default=True)
    history = models.JSONField(
        default=list, help_text="Games played, Unix time and rating, after evenly spaced games."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "pool"], name="one_rating_a_pool")]
        indexes = [models.Index(fields=["pool", "provisional", "-rating"], name="leaderboard")]

    def __str__(self) -> str:
        return f"{self.rating}?" if self.provisional else str(self.rating)

    @property
    def points(self) -> list[tuple[datetime, int]]:
        """Return the history as times and ratings, oldest first, ending with the present one."""
        return [(datetime.fromtimestamp(time, UTC), rating) for _, time, rating in self.history]


class Strength(models.Model):
    """A button's strength in duels, adjusted for its players' skill, as last fitted."""

    button = models.OneToOneField(Button, models.CASCADE, primary_key=True, related_name="+")
    strength = models.FloatField(help_text="Log-odds of beating an average button.")
    games = models.PositiveIntegerField(help_text="That it was fitted to.")

    def __str__(self) -> str:
        return f"Strength of button {self.button_id}"
