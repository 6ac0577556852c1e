"""Models for the running totals. Each has one row per `KEY`, and a game adds to its `COUNTS`."""

from typing import ClassVar

from django.db import models

from accounts.models import Player
from games.models import Button
from stats.models.ratings_and_strengths import Pool


class Total(models.Model):
    KEY: ClassVar[tuple[str, ...]]
    COUNTS: ClassVar[tuple[str, ...]]

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return ", ".join(f"{name} {getattr(self, name)}" for name in self.KEY)


class GameTotal(Total):
    COUNTS: ClassVar[tuple[str, ...]] = ("games", "wins", "draws")

    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class RoundTotal(Total):
    COUNTS = ("rounds", "wins", "draws")

    rounds = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class ButtonTotal(GameTotal):
    """A button's games in one format, over all time."""

    KEY = ("format", "button_id")

    format = models.CharField(max_length=16)
    button = models.ForeignKey(Button, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["format", "button"], name="button_total")]


class ButtonMonth(GameTotal):
    """A button's games in one format and month."""

    KEY = ("format", "month", "button_id")

    format = models.CharField(max_length=16)
    month = models.DateField(help_text="Its first day, in UTC.")
    button = models.ForeignKey(Button, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["format", "month", "button"], name="button_month")
        ]


class MatchUpTotal(GameTotal):
    """A button's duels against another. Every pair has a row each way."""

    KEY = ("button_id", "opposing_button_id")

    button = models.ForeignKey(Button, models.CASCADE, related_name="+", db_index=False)
    opposing_button = models.ForeignKey(Button, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["button", "opposing_button"], name="match_up_total")
        ]


class SizeTotal(RoundTotal):
    """The rounds of duels that a button began with a swing or option die at one size."""

    KEY = ("button_id", "die", "size")

    button = models.ForeignKey(Button, models.CASCADE, related_name="+", db_index=False)
    die = models.TextField(help_text='A swing letter, "X", or an option die, "4/20".')
    size = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["button", "die", "size"], name="size_total")]


class InitiativeTotal(RoundTotal):
    """The rounds of duels in which a button went first, or second."""

    KEY = ("button_id", "initiative")

    button = models.ForeignKey(Button, models.CASCADE, related_name="+", db_index=False)
    initiative = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["button", "initiative"], name="initiative_total")
        ]


class FaceTotal(Total):
    """How often a size of die has shown a face. A face that never came up has no row."""

    KEY = ("size", "face")
    COUNTS = ("rolls",)

    size = models.PositiveSmallIntegerField()
    face = models.PositiveSmallIntegerField()
    rolls = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["size", "face"], name="face_total")]


class PlayerMonth(GameTotal):
    """A player's rated games in one pool and month."""

    KEY = ("pool", "month", "player_id")
    COUNTS = (*GameTotal.COUNTS, "change")

    pool = models.CharField(max_length=8, choices=Pool)
    month = models.DateField(help_text="Its first day, in UTC.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    change = models.IntegerField(default=0, help_text="In their rating.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pool", "month", "player"], name="player_month")
        ]
