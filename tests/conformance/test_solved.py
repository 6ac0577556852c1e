"""The hard level, on a slice of the solved positions. The docs have the figure for them all."""

import gzip
import json
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from tests.support.selection import SHARED

SOLVED = SHARED / "solved"


@pytest.mark.shared
def test_little_is_lost_against_perfect_play(tmp_path):
    some = tmp_path / "some.jsonl.gz"
    with gzip.open(SOLVED / "positions.jsonl.gz") as lines:
        some.write_bytes(gzip.compress(b"".join(islice(lines, 200))))
    player = [sys.executable, Path(__file__).with_name("best_move.py")]
    command = [sys.executable, SOLVED / "score", "--positions", some, "--", *player]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert report["positions"] == 200
    assert report["points_lost"] <= 0.2
