"""The Celery app, and a way to run its worker and beat inside the web server."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Thread
from typing import Any

from celery import Celery
from celery.beat import EmbeddedService
from celery.concurrency.thread import TaskPool
from celery.worker import state
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "buttonmen_site.settings")

app = Celery("buttonmen")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # for every thread, not only this one


_taking = Lock()


class _ThreadsUntilStopped(TaskPool):
    """A worker goes on reading its queue for seconds after it is told to stop.

    By then Python may be exiting, and will start no thread. A message is only a prompt, so drop it.
    """

    def on_apply(self, *args: Any, **kwargs: Any) -> Any:
        with _taking:
            return super().on_apply(*args, **kwargs) if state.should_stop is None else None


@contextmanager
def worker_and_beat() -> Iterator[None]:
    """Run both as threads. On the way out, wait only for a task that has begun.

    An idle worker or beat holds nothing that isn't in the database, so it can die with the process.
    """
    worker = app.WorkController(
        pool=_ThreadsUntilStopped,  # so that a slow push or mail server holds up nothing else
        concurrency=5,  # thinking never holds more than one
        queues=["celery", "thinking"],
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=worker.start, name="Worker", daemon=True).start()
    beat.start()
    try:
        yield
    finally:
        beat.service.stop()
        with _taking:
            state.should_stop = os.EX_OK  # type: ignore[assignment]
        deadline = time.monotonic() + settings.EMAIL_TIMEOUT
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.05)
