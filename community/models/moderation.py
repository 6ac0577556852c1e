"""The model of the moderators' log, which holds the sanctions."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player, Report
from accounts.models.blocks_and_reports import MAX_REASON_LENGTH


class DecisionQuerySet(models.QuerySet["Decision"]):
    def sanctions(self) -> "DecisionQuerySet":
        return self.filter(kind__in=Decision.SANCTIONS)

    def in_force(self) -> "DecisionQuerySet":
        is_running = Q(until=None) | Q(until__gt=timezone.now())
        return self.sanctions().filter(is_running, ended_as="")


class Decision(models.Model):
    """Something that a moderator did about a player. The player is not told who did it."""

    class Kind(models.TextChoices):
        HIDE = "hide", "Hidden"
        HIDE_ALL = "hide_all", "All writing hidden"
        ERASE = "erase", "Description erased"
        WARN = "warn", "Warned"
        MUTE = "mute", "Muted"
        SUSPEND = "suspend", "Suspended"
        LIFT = "lift", "Sanction lifted"
        UPHOLD = "uphold", "Sanction upheld"
        CLOSE = "close", "Report closed with no action"
        APPOINT = "appoint", "Appointed as a moderator"
        UNAPPOINT = "unappoint", "Removed as a moderator"
        REMOVE_FACTORS = "remove_factors", "Second factors removed"
        DELETE = "delete", "Account deleted"

    class Target(models.TextChoices):
        POST = "post"
        MESSAGE = "message", "Private message"
        PROFILE = "profile"
        BUTTON = "button", "Shared button"
        GAME = "game", "Chat and description"

    class Ending(models.TextChoices):
        LIFTED = "lifted"
        REPLACED = "replaced"  # by another mute or suspension

    # The kinds that the player sees, and can answer.
    SANCTIONS = (Kind.HIDE, Kind.HIDE_ALL, Kind.ERASE, Kind.WARN, Kind.MUTE, Kind.SUSPEND)

    kind = models.CharField(max_length=16, choices=Kind)
    player = models.ForeignKey(Player, models.CASCADE, related_name="decisions")
    moderator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(max_length=MAX_REASON_LENGTH, blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField(null=True, help_text="Of a mute, or a suspension for a time.")
    ended_as = models.CharField(max_length=8, choices=Ending, blank=True)

    target_kind = models.CharField(max_length=8, choices=Target, blank=True)
    target = models.PositiveBigIntegerField(null=True)
    content = models.TextField(blank=True, help_text="What the player had written.")
    hidden = models.JSONField(default=dict, help_text="What lifting this shows again.")

    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="decisions")
    answer = models.OneToOneField(Report, models.SET_NULL, null=True, related_name="+")
    sanction = models.ForeignKey(
        "self", models.CASCADE, null=True, related_name="reviews", help_text="Lifted or upheld."
    )

    objects = DecisionQuerySet.as_manager()

    def __str__(self) -> str:
        if self.kind == self.Kind.HIDE:
            where = f" in game {self.target}" if self.target_kind == self.Target.GAME else ""
            return f"{self.get_target_kind_display()}{where} hidden"
        if self.kind == self.Kind.ERASE:
            return f"Description of game {self.target} erased"
        if self.kind == self.Kind.SUSPEND and not self.until:
            return "Suspended for good"
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("moderation:sanction", args=[self.sanction_id or self.pk])

    @property
    def is_sanction(self) -> bool:
        return self.kind in self.SANCTIONS

    @property
    def has_run_out(self) -> bool:
        return self.until is not None and self.until <= timezone.now()

    @property
    def can_be_lifted(self) -> bool:
        is_in_force = self.is_sanction and not self.ended_as and not self.has_run_out
        return is_in_force and self.kind != self.Kind.ERASE

    @property
    def has_open_answer(self) -> bool:
        return self.answer is not None and self.answer.handled_at is None
