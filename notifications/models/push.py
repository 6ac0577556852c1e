"""The models of Web Push: browsers' subscriptions and the site's key."""

from django.db import models
from django.utils import timezone

from accounts.models import Player

MAX_ENDPOINT_LENGTH = 2000


class Device(models.Model):
    """A browser's push subscription. Only that browser can read what is sent with these keys."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=MAX_ENDPOINT_LENGTH, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    added_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class PushKey(models.Model):
    """The site's one VAPID key. It is in the database so that every machine has the same."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The site's push key"
