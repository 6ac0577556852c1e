"""The periodic Celery task that ends suspensions."""

from celery import shared_task
from django.utils import timezone

from accounts.models import Player
from accounts.suspension_and_deletion import reinstate_if_due


@shared_task(name="accounts.end_suspensions")
def end_suspensions() -> None:
    for player in Player.objects.filter(suspended_until__lte=timezone.now()):
        reinstate_if_due(player)
