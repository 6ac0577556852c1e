"""Games recorded from Buttonweavers must play out the same way under our rules."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.selection import SHARED

HERE = Path(__file__).resolve().parent
CHECK = SHARED / "conformance/check"


@pytest.mark.shared
def test_every_recorded_game_replays_step_for_step():
    command = [sys.executable, CHECK, "--", sys.executable, HERE / "adapter.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
