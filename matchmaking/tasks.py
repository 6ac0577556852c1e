"""The periodic Celery task that expires and matches standing requests."""

from contextlib import suppress

from celery import shared_task

from games.errors import Refused
from matchmaking import actions


@shared_task(name="matchmaking.sweep")
def sweep() -> None:
    actions.lapse_old_requests()
    with suppress(Refused):  # the operator has switched off every button that could be given
        actions.match_standing_requests()
