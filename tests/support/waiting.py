"""Polling for a condition, and finding a free port."""

import socket
import time


def wait_until(condition, *, timeout=30, otherwise=lambda: "The wait timed out."):
    """Poll `condition` until it returns a true value, and return that. Fail after `timeout`."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, otherwise()
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
