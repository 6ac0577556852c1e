"""Celery's scheduler, made to keep its pace when the machine's clock is changed."""

import time
from datetime import timedelta
from typing import Any

from celery import beat

MIN_CLOCK_STEP = 1  # seconds


def _clock_offset() -> float:
    """Return how far the wall clock is from the monotonic one. Only a step changes it much."""
    return time.time() - time.monotonic()


class ClockSafeScheduler(beat.Scheduler):
    """Celery counts from the wall-clock time of each last run, so those move with the clock."""

    max_interval = 5  # seconds asleep, in case the clock steps while the sleep is worked out

    def setup_schedule(self) -> None:
        self._offset = _clock_offset()
        super().setup_schedule()

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        offset = _clock_offset()
        step, self._offset = offset - self._offset, offset
        if abs(step) >= MIN_CLOCK_STEP:
            for entry in self.schedule.values():
                moved = (entry.last_run_at or entry.default_now()) + timedelta(seconds=step)
                entry.last_run_at = min(moved, entry.default_now())
            self.populate_heap()
        return super().tick(*args, **kwargs)
