"""The periodic Celery task that runs the tournament sweep."""

from threading import Lock

from celery import shared_task

from tournaments.running import periodic_sweep

_sweep_lock = Lock()


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    """Run the sweep, unless this process already is: a second would only wait for its locks."""
    if _sweep_lock.acquire(blocking=False):
        try:
            periodic_sweep.sweep()
        finally:
            _sweep_lock.release()
