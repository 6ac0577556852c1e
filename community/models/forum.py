"""The models of the forum."""

from django.db import models
from django.utils import timezone

from accounts.models import Player

MAX_TITLE_LENGTH, MAX_POST_LENGTH = 120, 16_000


class Board(models.Model):
    name = models.CharField(max_length=60)

    def __str__(self) -> str:
        return self.name


class Thread(models.Model):
    board = models.ForeignKey(Board, models.CASCADE, related_name="threads")
    title = models.CharField(max_length=MAX_TITLE_LENGTH)

    def __str__(self) -> str:
        return self.title


class Post(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts")
    author = models.ForeignKey(Player, models.CASCADE, related_name="posts")
    text = models.TextField(max_length=MAX_POST_LENGTH)
    made_at = models.DateTimeField(default=timezone.now)
    is_hidden = models.BooleanField(default=False, help_text="By a moderator.")

    def __str__(self) -> str:
        return f"Post {self.pk}"
