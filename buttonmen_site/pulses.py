"""How each kind of process shows that it is at work, for the clocks and the health check."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

from django.db import connection

from games.clocks import outages
from games.computer import thinking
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
            _keep_web_pulse()

    _keep_web_pulse()
    Thread(target=keep_on, name="pulse", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _keep_web_pulse() -> None:
    try:
        outages.keep_pulse()
    except Exception as error:
        logger.warning("The site's pulse was not saved, so clocks stand still: %r", error)
    finally:
        connection.close()


def note_task(sender: Any, **kwargs: Any) -> None:
    """Beat prompts tasks all the time, so their success vouches for it and the broker too."""
    part = Pulse.Part.THINKER if sender.name == thinking.TASK else Pulse.Part.WORKER
    if part not in _noted_at or time.monotonic() - _noted_at[part] >= TASKS_NOTED_EVERY:
        _noted_at[part] = time.monotonic()
        Pulse.note(part)
