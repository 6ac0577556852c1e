"""The thinking queue: the computer's moves, and any other app's heavy sums.

Work waits in the database, and is done in slices of a second or so. To add a kind of work:

    def do_slice() -> bool:
        row = Sum.objects.filter(answer=None).first()
        if row is None:
            return False
        answer = thinking.think("myapp.sums.work_out", row.question)
        Sum.objects.filter(pk=row.pk, answer=None).update(answer=answer)
        return True

Call `register(do_slice)` in the app's `ready`, and `trigger()` on saving a row that needs it.

A slice runs in a Celery worker's thread, which may be in the web server. So it only reads and
writes rows, and leaves the sums to `run_in_child`, with no transaction open. Another worker may be doing
the same slice, so it saves with a conditional update. It should catch `ComputationFailed` and mark its
row: a slice that raises is logged, and tried again a few seconds later.

Urgent kinds of work go first, but give way for one slice every `URGENT_SECONDS`. Kinds take turns,
and each shares its turns between players. In a test, `run_pending()` does all that waits.
"""

import logging
import time
from collections.abc import Callable
from threading import Event, Lock
from typing import Any

from infra.jobs import triggers
from infra.jobs.child_process import ChildProcess, ComputationFailed

__all__ = ["ComputationFailed", "register", "run_in_child", "run_pending", "trigger"]

logger = logging.getLogger(__name__)

TASK = "games.think"
RETRY_SECONDS = 5
URGENT_SECONDS = 2

Step = Callable[[], bool]  # says whether it found anything to do
RetryTimes = dict[Step, float]  # when each may be tried again

_urgent_steps: list[Step] = []
_background_steps: list[Step] = []
_child = ChildProcess()
_working, _look_again = Lock(), Event()


def register(do_slice: Step, *, urgent: bool = False) -> None:
    """Urgent work is that for which somebody is waiting at a table."""
    (_urgent_steps if urgent else _background_steps).append(do_slice)


def run_in_child(function: str, *arguments: Any) -> Any:
    """Call the function with this dotted name in the child process, or raise `ComputationFailed`.

    The child has NumPy but not Django, so the function's module imports no model. Arguments and
    the answer are pickled. The answer may hold plain values and the rules core's, but nothing of
    NumPy's or `buttonmen.computer`'s, which would load them here.
    """
    return _child.call(function, *arguments)


def trigger() -> None:
    """Prompt a worker, once this transaction commits. Nothing waits for the broker."""
    triggers.trigger_on_commit(TASK)


def run_pending(is_stopping: Callable[[], bool] = lambda: False) -> None:
    """Do slices until none is left, unless another thread is at it and can be told to."""
    _look_again.set()
    while _look_again.is_set() and _working.acquire(blocking=False):
        try:
            _look_again.clear()
            _run_until_idle(is_stopping)
            _child.stop_if_idle()
        finally:
            _working.release()


def _run_until_idle(is_stopping: Callable[[], bool]) -> None:
    failed: RetryTimes = {}
    give_way_at = time.monotonic() + URGENT_SECONDS
    while not is_stopping():
        was_urgent = _run_one_step(_urgent_steps, failed)
        if was_urgent and time.monotonic() < give_way_at:
            continue
        if not (_run_one_step(_background_steps, failed) or was_urgent):
            return
        give_way_at = time.monotonic() + URGENT_SECONDS


def _run_one_step(kinds: list[Step], failed: RetryTimes) -> bool:
    for do_slice in [each for each in kinds if failed.get(each, 0) <= time.monotonic()]:
        kinds.remove(do_slice)
        kinds.append(do_slice)  # to the back of the line
        try:
            if do_slice():
                return True
        except Exception:
            logger.exception("A slice of thinking failed, and will be tried again.")
            failed[do_slice] = time.monotonic() + RETRY_SECONDS
    return False
