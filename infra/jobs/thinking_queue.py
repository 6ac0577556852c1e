"""The queue for CPU-heavy work: the computer's moves, and any other app's computations.

Work waits in the database, and is done in steps of a second or so. To add a kind of work:

    def step() -> bool:
        row = Job.objects.filter(answer=None).first()
        if row is None:
            return False
        answer = thinking_queue.run_in_child("myapp.solver.solve", row.question)
        Job.objects.filter(pk=row.pk, answer=None).update(answer=answer)
        return True

Call `register(step)` in the app's `ready`, and `trigger()` on saving a row that needs it.

A step runs in a Celery worker's thread, which may be in the web server. So it only reads and
writes rows, and leaves the computation to `run_in_child`, with no transaction open. Another worker
may be running the same step, so it saves with a conditional update. It should catch
`ComputationFailed` and mark its row: a step that raises is logged, and tried again soon.

Urgent kinds of work go first, but give way for one step every `URGENT_SECONDS`. Kinds take turns,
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

Step = Callable[[], bool]  # returns True if it found anything to do
RetryTimes = dict[Step, float]  # when each may be tried again

_urgent_steps: list[Step] = []
_background_steps: list[Step] = []
_child = ChildProcess()
_running, _look_again = Lock(), Event()


def register(step: Step, *, urgent: bool = False) -> None:
    """Add a kind of work. It is urgent if a player is waiting for it in a game."""
    (_urgent_steps if urgent else _background_steps).append(step)


def run_in_child(function: str, *arguments: Any) -> Any:
    """Call the function with this dotted name in the child process, or raise `ComputationFailed`.

    The child has NumPy but not Django, so the function's module imports no model. Arguments and
    the answer are pickled. The answer may hold plain values and the rules core's, but nothing of
    NumPy's or `buttonmen.computer`'s, which would load them here.
    """
    return _child.call(function, *arguments)


def trigger() -> None:
    """Wake a worker once this transaction commits. Nothing waits for the broker."""
    triggers.trigger_on_commit(TASK)


def run_pending(is_stopping: Callable[[], bool] = lambda: False) -> None:
    """Run steps until none has work. If another thread is doing so, tell it to look again."""
    _look_again.set()
    while _look_again.is_set() and _running.acquire(blocking=False):
        try:
            _look_again.clear()
            _run_until_idle(is_stopping)
            _child.stop_if_idle()
        finally:
            _running.release()


def _run_until_idle(is_stopping: Callable[[], bool]) -> None:
    """Run steps until none has work, giving urgent ones most of the time."""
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
    """Try the steps in rotation, and return True once one does work. Postpone any that fail."""
    for step in [each for each in kinds if failed.get(each, 0) <= time.monotonic()]:
        kinds.remove(step)
        kinds.append(step)  # to the back of the line
        try:
            if step():
                return True
        except Exception:
            logger.exception("A step of the thinking queue failed, and will be tried again.")
            failed[step] = time.monotonic() + RETRY_SECONDS
    return False
