"""The model of what a player says about themselves."""

from django.db import models

from accounts.models import Player

MAX_ABOUT_LENGTH = 1000


class Profile(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="profile")
    about = models.TextField(max_length=MAX_ABOUT_LENGTH, blank=True)
    is_hidden = models.BooleanField(default=False, help_text="By a moderator.")

    def __str__(self) -> str:
        return f"Profile of {self.player}"
