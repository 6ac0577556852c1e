"""Run CPU-heavy functions in a child process. This module imports no Django."""

import io
import os
import pickle
import pkgutil
import subprocess
import sys
import time
import traceback
from multiprocessing.connection import Connection, Pipe
from threading import Lock, Thread
from typing import Any

IDLE_TIMEOUT = 120
CALL_TIMEOUT = 30  # seconds for one answer
NICENESS = 5

_ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class ComputationFailed(Exception):
    """The function raised or timed out, or the child died twice while running it."""


class ChildProcess:
    """The parent's handle on a child process, which is started whenever a call needs it."""

    def __init__(self, timeout: float | None = None) -> None:
        self._timeout = timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._called_at = 0.0
        self._lock = Lock()

    def call(self, function: str, *arguments: Any) -> Any:
        """Call the function with this dotted name in the child, or raise `ComputationFailed`."""
        with self._lock:
            for _ in range(2):  # its death may have had nothing to do with this call
                try:
                    return self._call(function, arguments)
                except (EOFError, OSError):
                    self._stop()
            raise ComputationFailed(f"The child process died while running {function}.")

    def stop_if_idle(self) -> None:
        """Kill the child if it has had no call for `IDLE_TIMEOUT` seconds."""
        with self._lock:
            if time.monotonic() - self._called_at >= IDLE_TIMEOUT:
                self._stop()

    def _call(self, function: str, arguments: tuple[Any, ...]) -> Any:
        """Make one call, starting the child if needed, and killing it on a timeout."""
        if self._process is None:
            self._start()
        self._called_at = time.monotonic()
        self._pipe.send((function, arguments))
        timeout = self._timeout or CALL_TIMEOUT
        if not self._pipe.poll(timeout):
            self._stop()
            raise ComputationFailed(f"{function} gave no answer in {timeout} seconds.")
        answer, failure = _NoNumpyUnpickler(io.BytesIO(self._pipe.recv_bytes())).load()
        if failure:
            raise ComputationFailed(failure)
        return answer

    def _start(self) -> None:
        """Start the child. `multiprocessing` would reload the server and add a third process."""
        self._pipe, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno())],
                env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                process_group=0,  # Ctrl-C is for the parent
            )

    def _stop(self) -> None:
        """Kill the child, if there is one, and close its pipe."""
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._pipe.close()
            self._process = None


def call_once(function: str, *arguments: Any, timeout: float) -> Any:
    """Call a function in a child of its own, which exits and frees its memory afterwards."""
    child = ChildProcess(timeout)
    try:
        return child.call(function, *arguments)
    finally:
        child._stop()


class _NoNumpyUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.startswith(("numpy", "buttonmen.computer")):
            raise ComputationFailed(f"An answer holds a {module}.{name}, which would load NumPy.")
        return super().find_class(module, name)


def _serve_calls(descriptor: int) -> None:
    """In the child, answer calls from the pipe at low priority until the parent ends."""
    os.nice(NICENESS)
    Thread(target=_exit_with_parent, daemon=True).start()
    pipe = Connection(descriptor)
    try:
        while True:
            pipe.send_bytes(_run_call(pipe.recv_bytes()))
    except (EOFError, OSError):
        os._exit(0)


def _run_call(request: bytes) -> bytes:
    """Run a pickled call, and return the pickled pair (answer, traceback or "")."""
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps((pkgutil.resolve_name(function)(*arguments), ""))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


def _exit_with_parent() -> None:
    """Exit as soon as the parent does, even during a call.

    The parent never writes to standard input, which closes however the parent ends.
    """
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    _serve_calls(int(sys.argv[1]))
