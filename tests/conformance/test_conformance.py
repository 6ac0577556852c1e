"""Games recorded from Buttonweavers must play out the same way under our rules."""

import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
CHECK = HERE.parents[2] / "shared/conformance/check"


@pytest.mark.skipif(
    not CHECK.exists(), reason="put the corpus in ../shared/conformance to run this"
)
def test_every_recorded_game_replays_step_for_step():
    command = [sys.executable, CHECK, "--", sys.executable, HERE / "adapter.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
