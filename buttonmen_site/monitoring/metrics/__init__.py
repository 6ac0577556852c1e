"""Prometheus metrics. Nothing here is imported unless BUTTONMEN_METRICS_TOKEN is set."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_IN_MEMORY = Path("/dev/shm")


def share_counts_with_children() -> None:
    """Make the folder where prometheus_client adds up processes. Call it before importing that.

    The files are memory-mapped, and on a full disk a write to one would kill the process.
    """
    if not os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        parent = _IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None
        folder = tempfile.mkdtemp(prefix="buttonmen-metrics-", dir=parent)
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
