"""How each kind of process shows that it is at work, for the clocks and the health check."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

from django.db import connection

from buttonmen_site import clock_steps, disk
from games.clocks import outages
from games.computer import thinking
from games.errors import disk_was_full, is_disk_full
from games.models import Pulse

logger = logging.getLogger(__name__)

TASKS_NOTED_EVERY = 20  # seconds

_noted_at: dict[Pulse.Part, float] = {}


@contextmanager
def of_the_web() -> Iterator[None]:
    """The first comes before any request, so that no page shows a clock that ran while down."""
    stopping = Event()

    def keep_on() -> None:
        while not stopping.wait(outages.PULSE_EVERY.total_seconds()):
            _pulse_and_disconnect()

    _pulse_and_disconnect()
    Thread(target=keep_on, name="pulse", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _pulse_and_disconnect() -> None:
    try:
        keep_web_pulse()
    finally:
        connection.close()


def keep_web_pulse() -> None:
    """Note that players can move, if they can. Never raise."""
    try:
        disk.check_room()
        clock_steps.recover_if_put_back()
        outages.keep_pulse()
    except Exception as error:
        if is_disk_full(error):
            disk_was_full.set()
        logger.warning("The site's pulse was not saved, so clocks stand still: %r", error)
    else:
        disk_was_full.clear()


def note_task(sender: Any, **kwargs: Any) -> None:
    """Beat prompts tasks all the time, so their success vouches for it and the broker too."""
    part = Pulse.Part.THINKER if sender.name == thinking.TASK else Pulse.Part.WORKER
    # By the wall clock, so that a step either way is followed by a new note.
    if abs(time.time() - _noted_at.get(part, 0)) >= TASKS_NOTED_EVERY:
        _noted_at[part] = time.time()
        Pulse.note(part)
