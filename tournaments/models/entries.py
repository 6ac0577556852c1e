"""The `Entry` model: one player's status in a tournament."""

from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import Player
from tournaments.models.tournaments import Tournament


class EntryQuerySet(models.QuerySet["Entry"]):
    def playing(self) -> Self:
        return self.filter(status=Entry.Status.ENTERED)

    def by_seed(self) -> dict[int, "Entry"]:
        """Return one tournament's seeded entries by seed, with their players loaded."""
        return {each.seed: each for each in self.select_related("player") if each.seed}


class Entry(models.Model):
    """A player's invitation to a tournament or entry in it, with their seed, buttons and place."""

    class Status(models.TextChoices):
        INVITED = "invited"
        DECLINED = "declined"  # or left before the start, and either way may yet enter
        ENTERED = "entered"
        KNOCKED_OUT = "knocked_out"
        WITHDRAWN = "withdrawn"
        REMOVED = "removed"
        DROPPED = "dropped"  # for not showing up

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=16, choices=Status)
    seed = models.PositiveSmallIntegerField(null=True, help_text="Only those who started have one.")
    line_up = models.JSONField(default=list, help_text="Buttons to play, in order. A secret.")
    used = models.JSONField(default=list, help_text="Buttons that they have been dealt.")
    missed = models.PositiveSmallIntegerField(default=0, help_text="Games in a row lost on time.")
    place = models.PositiveSmallIntegerField(null=True, help_text="Once it is finished.")
    ranks_last = models.BooleanField(
        default=False, db_default=False, help_text="They left, and then removed another player."
    )
    is_winner = models.BooleanField("winner", default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player")
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.ENTERED
