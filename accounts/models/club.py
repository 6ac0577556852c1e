"""The model of the site's own settings: its name, its pages, and who may join and look."""

from django.conf import settings
from django.db import models

DEFAULT_NAME = "Button Men"
MAX_CLUB_NAME_LENGTH = 60
MAX_WELCOME_LENGTH = 2000
MAX_PAGE_LENGTH = 30_000
MAX_CODE_LENGTH = 60
MAX_ANNOUNCEMENT_LENGTH = 500


class Club(models.Model):
    """The settings that administrators choose on the site. There is at most one row."""

    class SignUp(models.TextChoices):
        OPEN = "open", "Anyone"
        BY_CODE = "code", "Anyone with the invitation code"
        CLOSED = "closed", "Nobody"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    revision = models.PositiveIntegerField(default=0, help_text="Goes up as settings are saved.")
    name = models.CharField(max_length=MAX_CLUB_NAME_LENGTH, default=DEFAULT_NAME)
    welcome = models.TextField(max_length=MAX_WELCOME_LENGTH, blank=True)
    conduct = models.TextField(max_length=MAX_PAGE_LENGTH, blank=True)
    contact = models.TextField(max_length=MAX_PAGE_LENGTH, blank=True)
    privacy = models.TextField(max_length=MAX_PAGE_LENGTH, blank=True)
    sign_up = models.CharField(max_length=8, choices=SignUp, default=SignUp.OPEN)
    invitation_code = models.CharField(max_length=MAX_CODE_LENGTH, blank=True)
    visitors_may_look = models.BooleanField(default=True)
    announcement = models.TextField(max_length=MAX_ANNOUNCEMENT_LENGTH, blank=True)
    announcement_number = models.PositiveIntegerField(default=0, help_text="Of the latest one.")

    def __str__(self) -> str:
        return self.name

    @property
    def has_own_name(self) -> bool:
        return self.name != DEFAULT_NAME

    @property
    def takes_guests(self) -> bool:
        """Return True if anyone may play without an account."""
        is_open = self.sign_up == self.SignUp.OPEN and self.visitors_may_look
        return is_open and bool(settings.BUTTONMEN_GUESTS)
