"""Run a Celery worker and beat as threads of this process, and tell when a worker is stopping."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Lock, Thread
from typing import Any

from celery import Celery
from celery.beat import EmbeddedService
from celery.concurrency.thread import TaskPool
from celery.worker import state

_start_task_lock = Lock()


def is_stopping() -> bool:
    """Return True if this process's worker has been told to stop, so a long task should return."""
    return state.should_stop is not None


class _StoppableThreadPool(TaskPool):
    """Drops the tasks that arrive after the worker is told to stop.

    A worker reads its queue for seconds longer, and by then Python may be exiting and will start no
    thread. Nothing is lost, because a task only looks for work that is stored in the database.
    """

    def on_apply(self, *args: Any, **kwargs: Any) -> Any:
        with _start_task_lock:
            return None if is_stopping() else super().on_apply(*args, **kwargs)


@contextmanager
def embedded_worker_and_beat(
    app: Celery, *, queues: Sequence[str], concurrency: int, stop_timeout: float
) -> Iterator[None]:
    """Run both as threads. On exit, wait up to `stop_timeout` seconds for tasks that have begun.

    An idle worker or beat holds nothing that isn't in the database, so it can die with the process.
    """
    worker = app.WorkController(
        pool=_StoppableThreadPool,
        concurrency=concurrency,
        queues=list(queues),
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
        with _start_task_lock:
            state.should_stop = os.EX_OK  # type: ignore[assignment]
        deadline = time.monotonic() + stop_timeout
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.05)
