"""The models of a requested analysis with its results, and of personal buttons."""

import hashlib
from typing import ClassVar, Self, TypeVar

import msgspec
from django.db import models
from django.utils import timezone

from accounts.models import Player
from buttonmen import storage
from games.models import Button

T = TypeVar("T")


def question_key(question: object) -> str:
    """Return the hash by which the job for a question is found."""
    return hashlib.sha256(msgspec.json.encode(question)).hexdigest()[:32]


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> Self:
        return self.filter(status=Job.Status.WORKING)

    def latest_for(self, kind: "Job.Kind", key: str) -> "Job | None":
        """Return the newest job for a question. Any earlier ones have failed."""
        return self.filter(kind=kind, key=key).order_by("pk").last()


class Job(models.Model):
    """An analysis that the computer has been asked for, and its results so far."""

    class Kind(models.TextChoices):
        REVIEW = "review", "reviews"
        BOARD = "board", "positions"
        LAB = "lab", "simulations"
        STRENGTH = "strength", "simulations of a recipe"
        CHECK = "check", "balance checks"

    # Raise a kind's number when its results change. Stored ones are then worked out again.
    # A personal button's check has none, since its verdict stands.
    REVISIONS: ClassVar[dict[str, int]] = {
        Kind.REVIEW: 2,
        Kind.BOARD: 2,
        Kind.LAB: 2,
        Kind.STRENGTH: 0,
    }

    class Status(models.TextChoices):
        WORKING = "working"
        PAUSED = "paused"  # its player has gone on to another recipe
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=8, choices=Kind)
    key = models.CharField(max_length=32, db_index=True, help_text="A hash of the question.")
    question = models.JSONField()
    findings = models.JSONField(null=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.WORKING, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    asked_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    worked_at = models.DateTimeField(null=True, help_text="When its latest slice began.")
    held_until = models.DateTimeField(default=timezone.now, help_text="By whoever works on it.")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Since a slice last succeeded.")
    revision = models.PositiveSmallIntegerField(default=0, help_text="Of its findings' method.")
    is_repeat = models.BooleanField(default=False, help_text="The site began it again, unasked.")

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "key"],
                condition=~models.Q(status="failed"),
                name="one_job_a_question",
            )
        ]

    def __str__(self) -> str:
        return f"Job {self.pk}: {self.kind}"

    def results(self, kind: type[T]) -> T:
        """Return the stored results as a `kind`, or an empty one if there are none to show."""
        is_empty = self.findings is None or self.is_outdated
        return kind() if is_empty else storage.load(self.findings, kind)

    @property
    def current_revision(self) -> int:
        return self.REVISIONS.get(self.kind, 0)

    @property
    def is_outdated(self) -> bool:
        """True if its results came from a method that has since been replaced."""
        return self.findings is not None and self.revision != self.current_revision

    @property
    def is_working(self) -> bool:
        return self.status == self.Status.WORKING

    @property
    def is_done(self) -> bool:
        return self.status == self.Status.DONE

    @property
    def has_failed(self) -> bool:
        return self.status == self.Status.FAILED


class PersonalButton(models.Model):
    """A player's earned right to a button of their own in the catalogue, and their design."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="personal_button"
    )
    earned_at = models.DateTimeField(default=timezone.now)
    recipe = models.TextField(blank=True, help_text="The latest that they submitted.")
    job = models.ForeignKey(
        Job, models.PROTECT, null=True, related_name="+", help_text="Its check."
    )
    is_pending = models.BooleanField(
        default=False, db_index=True, help_text="They have yet to be told the check's result."
    )
    button = models.OneToOneField(Button, models.SET_NULL, null=True, related_name="+")
    button_ids = models.JSONField(
        default=list, help_text="With any that staff have deleted, which old games still have."
    )
    named_after = models.TextField(blank=True, help_text="Their name when the button got its own.")

    def __str__(self) -> str:
        return f"Personal button of player {self.pk}"


class EarningSweep(models.Model):
    """The single row that says how far the search for newly earned personal buttons has got."""

    last_summary = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Swept up to summary {self.last_summary}"
