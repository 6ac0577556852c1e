from threading import Lock

from celery import shared_task

from tournaments.running import sweeping

_sweeping = Lock()


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    """Two at once would do no harm, but would take turns at the same locks."""
    if _sweeping.acquire(blocking=False):
        try:
            sweeping.sweep()
        finally:
            _sweeping.release()
