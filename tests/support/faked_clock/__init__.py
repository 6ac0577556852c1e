"""A wall clock that can be stepped under running processes, with libfaketime."""

import os
from pathlib import Path

from tests.support.server import ROOT


def faked_clock(file):
    """Return the variables for a process whose clock `step_clock` moves. Monotonic time is real."""
    libraries = sorted(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
    assert libraries, "Install libfaketime to step the clock."
    step_clock(file, 0)
    return {
        "LD_PRELOAD": str(libraries[0]),
        "FAKETIME_TIMESTAMP_FILE": str(file),
        "FAKETIME_CACHE_DURATION": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "NO_FAKE_STAT": "1",
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), str(ROOT)]),
    }


def step_clock(file, seconds):
    """Set the clock so far from the true time. Processes follow within a second."""
    draft = file.with_suffix(".draft")
    draft.write_text(f"{seconds:+d}")
    draft.replace(file)
