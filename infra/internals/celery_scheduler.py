"""Celery's beat scheduler, changed to keep its intervals when the system clock is set."""

import time
from datetime import timedelta
from typing import Any

from celery import beat

MIN_CLOCK_STEP = 1  # seconds


def _clock_offset() -> float:
    """Return how far the wall clock is from the monotonic one. Setting the clock changes it."""
    return time.time() - time.monotonic()


class ClockSafeScheduler(beat.Scheduler):
    """Moves each task's last run time along with the clock, since Celery counts from that time."""

    max_interval = 5  # seconds asleep, in case the clock steps while the sleep is worked out

    def setup_schedule(self) -> None:
        self._offset = _clock_offset()
        super().setup_schedule()

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        """Shift the tasks' last run times if the clock was set, then send what is due."""
        offset = _clock_offset()
        step, self._offset = offset - self._offset, offset
        if abs(step) >= MIN_CLOCK_STEP:
            for entry in self.schedule.values():
                moved = (entry.last_run_at or entry.default_now()) + timedelta(seconds=step)
                entry.last_run_at = min(moved, entry.default_now())
            self.populate_heap()
        return super().tick(*args, **kwargs)
