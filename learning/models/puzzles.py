"""Puzzles that the site has stored, players' tries at them, and the games to look for more in."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


class StoredPuzzle(models.Model):
    """A puzzle from one of the site's games, or a copy of a shipped one that has been used.

    The copy keeps old links and results working after a release that ships other puzzles.
    """

    class Origin(models.TextChoices):
        SHIPPED = "shipped"
        PUBLIC_GAME = "game"
        MISTAKE = "mistake"

    key = models.SlugField(max_length=40, unique=True)
    origin = models.CharField(max_length=8, choices=Origin)
    stored_puzzle = models.JSONField("puzzle")
    themes = models.TextField(help_text="For searching: their slugs, with a space on each side.")
    mu = models.FloatField(help_text="Its difficulty, on the scale of players' ratings.")
    sigma = models.FloatField()
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="own_puzzles",
        help_text="Whose mistake it was. Nobody else may see it.",
    )
    game = models.ForeignKey("games.Game", models.SET_NULL, null=True, related_name="+")
    version = models.PositiveIntegerField(null=True, help_text="The game's, in this position.")
    stored_mistake = models.JSONField("the owner's move", null=True)

    class Meta:
        indexes = [models.Index(fields=["origin", "mu"], name="puzzles_by_difficulty")]

    def __str__(self) -> str:
        return f"Puzzle {self.key}"

    def get_absolute_url(self) -> str:
        return reverse("puzzles:puzzle", args=[self.key])


class DailyPuzzle(models.Model):
    """The puzzle of one day in UTC, fixed when it is first shown."""

    day = models.DateField(primary_key=True)
    puzzle = models.ForeignKey(StoredPuzzle, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Puzzle of {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("puzzles:day", args=[self.day])


class PuzzleTry(models.Model):
    """A player's first legal move in a puzzle, or in a day's puzzle."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_tries", db_index=False
    )
    puzzle = models.ForeignKey(StoredPuzzle, models.CASCADE, related_name="tries")
    day = models.DateField(null=True, help_text="If it counts as that day's puzzle.")
    stored_action = models.JSONField("action")
    is_solved = models.BooleanField()
    rating_change = models.SmallIntegerField(null=True, help_text="Empty if it was not rated.")
    tried_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "puzzle tries"
        constraints = [
            models.UniqueConstraint(fields=["player", "day"], name="one_try_a_day"),
            models.UniqueConstraint(
                fields=["player", "puzzle"], condition=models.Q(day=None), name="one_try_a_puzzle"
            ),
        ]

    def __str__(self) -> str:
        return f"Try at puzzle {self.puzzle_id} by player {self.player_id}"


class PuzzleRating(models.Model):
    """A player's puzzle rating, created by their first try."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="puzzle_rating"
    )
    mu = models.FloatField()
    sigma = models.FloatField()
    tries = models.PositiveIntegerField(default=0, help_text="That were rated.")

    def __str__(self) -> str:
        return f"Puzzle rating of player {self.player_id}"


class GameSearch(models.Model):
    """A finished duel in which to look for one player's mistakes, or for anybody's puzzles."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="game_searches"
    )
    next_version = models.PositiveIntegerField(
        null=True, default=0, db_index=True, help_text="Where to go on from. Empty once it is done."
    )
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "game searches"
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_search_a_player")
        ]

    def __str__(self) -> str:
        return f"Search of game {self.game_id}"


class PuzzleSweep(models.Model):
    """The single row that says how far the search of public games for puzzles has got."""

    last_summary = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Swept up to summary {self.last_summary}"
