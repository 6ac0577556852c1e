"""The model of what a player says about themselves."""

from django.db import models

from accounts.models import Player
from games.models import Button

MAX_ABOUT_LENGTH = 1000
MAX_PRONOUNS_LENGTH = 40
MAX_VACATION_MESSAGE_LENGTH = 255


class Profile(models.Model):
    """A player's own words. It exists once they have saved it, or uploaded a picture."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="profile")
    about = models.TextField(max_length=MAX_ABOUT_LENGTH, blank=True)
    pronouns = models.CharField(max_length=MAX_PRONOUNS_LENGTH, blank=True)
    vacation_message = models.CharField(max_length=MAX_VACATION_MESSAGE_LENGTH, blank=True)
    favourite_button = models.ForeignKey(
        Button, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    is_hidden = models.BooleanField(default=False, help_text="By a moderator, with the picture.")

    def __str__(self) -> str:
        return f"Profile of {self.player}"
