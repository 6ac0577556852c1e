from threading import Lock

from celery import shared_task

from tournaments.running import periodic_sweep

_sweep_lock = Lock()


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    """Two at once would do no harm, but would take turns at the same locks."""
    if _sweep_lock.acquire(blocking=False):
        try:
            periodic_sweep.sweep()
        finally:
            _sweep_lock.release()
