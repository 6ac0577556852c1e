"""The lessons that each player has finished."""

from django.conf import settings
from django.db import models
from django.utils import timezone

MAX_SLUG_LENGTH = 40


class FinishedLesson(models.Model):
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="finished_lessons", db_index=False
    )
    slug = models.SlugField(max_length=MAX_SLUG_LENGTH, db_index=False)
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "slug"], name="lesson_finished_once")
        ]

    def __str__(self) -> str:
        return f"Lesson {self.slug}, finished by player {self.player_id}"
