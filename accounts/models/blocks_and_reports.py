"""The models of blocks and reports, and of the hashed email addresses of those affected."""

from django.db import models
from django.utils import timezone

from accounts.models.players import MAX_NAME_LENGTH, Player

MAX_REPORT_LENGTH = 2000
MAX_REASON_LENGTH = 2000  # of a sanction


class Block(models.Model):
    """One player's block of another. It applies both ways, and only `player` is told of it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"Block {self.pk}"


class Report(models.Model):
    """Something for a moderator to read. The player that it is about is never told of it.

    A player's answer to a sanction waits in the same queue, as a report by and about them.
    """

    class Kind(models.TextChoices):
        PLAYER = "player"
        POST = "post"
        MESSAGE = "message", "Private message"
        PROFILE = "profile"
        BUTTON = "button"
        ANSWER = "answer"

    class Reason(models.TextChoices):
        ABUSE = "abuse", "Abuse or harassment"
        CHEATING = "cheating", "Cheating"
        SPAM = "spam", "Spam"
        NAME = "name", "An offensive name"
        OTHER = "other", "Something else"

    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    reported = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # The name that the text and the chat use. The account may since have been deleted or renamed.
    reported_name = models.CharField("name at the time", max_length=MAX_NAME_LENGTH, default="")
    kind = models.CharField(max_length=16, choices=Kind, default="player", db_default="player")
    # The ID of the post, message, profile, button or sanction, which may since have been deleted.
    target = models.PositiveBigIntegerField(null=True)
    content = models.TextField(
        blank=True, default="", db_default="", help_text="What it said when it was reported."
    )
    picture = models.BinaryField(null=True, help_text="A profile's, when it was reported.")
    reason = models.CharField(max_length=16, choices=Reason)
    text = models.TextField(max_length=MAX_REPORT_LENGTH, blank=True)
    # Not a foreign key, because `accounts` may not depend on `games`.
    game = models.PositiveBigIntegerField(null=True)
    chat = models.TextField(blank=True, help_text="Between the two, as the reporter could read it.")
    made_at = models.DateTimeField("made", default=timezone.now)
    handled_at = models.DateTimeField("handled", null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["made_at"], condition=models.Q(handled_at=None), name="open_reports"
            )
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class AddressMark(models.Model):
    """The hash of an address of a blocked, reported or suspended player. It outlives deletion."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="address_marks")
    digest = models.CharField(max_length=64, help_text="The address's HMAC-SHA256.")
    is_suspended = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "player"], name="one_mark")]

    def __str__(self) -> str:
        return f"Address mark {self.pk}"


class AddressKey(models.Model):
    """The HMAC key of `AddressMark.digest`, kept apart so that SECRET_KEY can be changed."""

    secret = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The site's address key"
