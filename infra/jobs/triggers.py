"""Ask a worker to run a Celery task now, without waiting for the broker."""

import logging
from functools import cache
from threading import Event, Thread

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def trigger_on_commit(task: str) -> None:
    """Publish the task once this transaction commits. If that is lost, Beat runs it later."""
    transaction.on_commit(lambda: _start_publisher(task).set())


@cache
def _start_publisher(task: str) -> Event:
    """Start a thread that publishes the task whenever the returned event is set."""
    wanted = Event()
    Thread(target=_publish, args=[task, wanted], name="task-triggers", daemon=True).start()
    return wanted


def _publish(task: str, wanted: Event) -> None:
    """Send the task to the broker each time `wanted` is set, for ever. Log any failure."""
    while wanted.wait():
        wanted.clear()
        try:
            current_app.send_task(task, expires=5, ignore_result=True)
        except Exception as error:
            logger.warning("The broker did not take the task, so %s will be late: %r", task, error)
