"""Run several web processes: start them, replace any that dies, and stop them with the parent.

Uvicorn's own supervisor does not end them if the parent gets SIGKILL: its
children go on serving, and hold the port. It also gives them all one socket, where
`network.open_listeners` gives each its own.
"""

import logging
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from threading import Thread

logger = logging.getLogger(__name__)

POLL_INTERVAL = 0.5  # seconds; also the pause before a failed start is tried again
STOP_TIMEOUT = 8  # seconds; longer than a stopping web process gives its requests


def supervise(listeners: Sequence[socket.socket]) -> None:
    """Keep a process on each listener until interrupted.

    The listeners stay open here, so connections to a dead process wait for its replacement.
    """
    children: dict[socket.socket, subprocess.Popen[bytes]] = {}
    try:
        for listener in listeners:
            children[listener] = _start(listener)
        while True:
            time.sleep(POLL_INTERVAL)
            for listener, child in children.items():
                if (status := child.poll()) is not None:
                    logger.warning("Web process %d ended (%d), and is replaced.", child.pid, status)
                    _stop([child])
                    children[listener] = _start(listener)
    finally:
        _stop(list(children.values()))


def _start(listener: socket.socket) -> subprocess.Popen[bytes]:
    """Start a child web process that serves this listening socket."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "buttonmen_site.server.main", str(listener.fileno())],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        pass_fds=[listener.fileno()],
        process_group=0,  # Ctrl-C is for the parent
    )


def _stop(children: Sequence[subprocess.Popen[bytes]]) -> None:
    """Ask the children to exit by closing their input, and kill any that outlast the wait."""
    for child in children:
        assert child.stdin
        child.stdin.close()
    deadline = time.monotonic() + STOP_TIMEOUT
    for child in children:
        try:
            child.wait(deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            child.kill()


def exit_with_parent() -> None:
    """In a web process, start a thread that stops the process when its parent ends.

    The parent never writes to our standard input, and that pipe closes however the parent ends.
    """

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(STOP_TIMEOUT)
        os._exit(1)

    Thread(target=watch, name="Parent", daemon=True).start()
