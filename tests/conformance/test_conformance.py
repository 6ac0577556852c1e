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
@pytest.mark.parametrize("group", ["basic", "focus", "shadow", "poison", "stinger"])
def test_recorded_games_replay_step_for_step(group):
    command = [sys.executable, CHECK, "--only", group, "--", sys.executable, HERE / "adapter.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
