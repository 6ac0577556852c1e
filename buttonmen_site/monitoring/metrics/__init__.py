"""Prometheus metrics. Nothing here is imported unless BUTTONMEN_METRICS_TOKEN is set."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_IN_MEMORY = Path("/dev/shm")


def share_counts_with_children() -> None:
    """Create the folder in which prometheus_client sums all processes' counts.

    Call this before importing that library. The folder is in memory if possible, because its files
    are memory-mapped, and on a full disk a write to one would kill the process.
    """
    if not os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        parent = _IN_MEMORY if os.access(_IN_MEMORY, os.W_OK) else None
        folder = tempfile.mkdtemp(prefix="buttonmen-metrics-", dir=parent)
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
